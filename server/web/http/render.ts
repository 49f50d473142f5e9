import { readCookie, setCookie } from './caller.ts';
import { withOwnedForms } from './form-owner.ts';
import type { AnyCall } from './route.ts';
import { fill } from './templates.ts';

const NOTICE_COOKIE = 'linejudge_notice';
const LONGEST_NOTICE = 600;
/** Escaped text cannot hold it. */
const SPLICE_MARK = '<!--splice-->';
const DEFAULTS = { contest: null, scripts: [], busy: false, live: null };

export interface Page {
  title: string;
  /** Browser scripts that it needs beyond the common one. */
  scripts?: string[];
  /** Set while the server is working on something that the page shows, so that the browser keeps refreshing it. */
  busy?: boolean;
  [local: string]: unknown;
}

export function render(call: AnyCall, view: string, page: Page): void {
  const { app, request, response, user, refused } = call;
  // A page that refreshes itself must not use up a notice meant for the next real visit.
  const notice = request.headers['x-refresh'] ? undefined : readCookie(request, NOTICE_COOKIE);
  if (notice) setCookie(call, NOTICE_COOKIE, '', 0);
  const { path, query } = request;
  const encoded: Buffer[][] = [];
  const splice = (parts: Buffer[]): string => {
    encoded.push(parts);
    return SPLICE_MARK;
  };
  const common = { user, refused, path, query, now: app.clock(), limits: app.settings.limits, splice };
  const html = fill('layout', DEFAULTS, common, page, { notice, body: fill(view, DEFAULTS, common, page) });
  response.setHeader('Content-Type', 'text/html; charset=utf-8').send(spliced(withOwnedForms(html, call), encoded));
}

/** Encoding a large page costs more than filling it, so a template may `splice` in parts that are kept as bytes. */
function spliced(html: string, encoded: Buffer[][]): Buffer {
  if (encoded.length === 0) return Buffer.from(html);
  const parts: Buffer[] = [];
  for (const [index, text] of html.split(SPLICE_MARK).entries())
    parts.push(Buffer.from(text), ...(encoded[index] ?? []));
  return Buffer.concat(parts);
}

/** Ends a form's handling: goes to another page, which says what was done. */
export function redirect(call: AnyCall, path: string, notice?: string): void {
  if (notice) setCookie(call, NOTICE_COOKIE, notice.slice(0, LONGEST_NOTICE).toWellFormed(), 60_000);
  call.response.redirect(303, path);
}
