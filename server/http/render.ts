import { readCookie, setCookie } from './caller.ts';
import type { AnyCall } from './route.ts';
import { fill } from './templates.ts';

const NOTICE_COOKIE = 'linejudge_notice';
const LONGEST_NOTICE = 600;

export interface Page {
  title: string;
  /** Browser scripts that it needs beyond the common one. */
  scripts?: string[];
  /** Set while the server is working on something that the page shows, so that the browser keeps refreshing it. */
  busy?: boolean;
  [local: string]: unknown;
}

export function render(call: AnyCall, view: string, page: Page): void {
  const { judge, request, response, user, refused } = call;
  // A page that refreshes itself must not use up a notice meant for the next real visit.
  const notice = request.headers['x-refresh'] ? undefined : readCookie(request, NOTICE_COOKIE);
  if (notice) setCookie(call, NOTICE_COOKIE, '', 0);
  const { path, query } = request;
  const common = { user, refused, path, query, now: judge.clock(), limits: judge.settings.limits };
  const data = { contest: null, scripts: [], busy: false, live: null, ...common, ...page };
  response.type('html').send(fill('layout', { ...data, notice, body: fill(view, data) }));
}

/** Ends a form's handling: goes to another page, which says what was done. */
export function redirect(call: AnyCall, path: string, notice?: string): void {
  if (notice) setCookie(call, NOTICE_COOKIE, notice.slice(0, LONGEST_NOTICE).toWellFormed(), 60_000);
  call.response.redirect(303, path);
}
