import type { Request } from 'express';
import type { Limits } from '../../base/settings.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
import type { Contestant } from '../../domain/contests/contestants.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import type { Phase } from '../../domain/contests/schedule.ts';
import type { Window } from '../../domain/contests/window.ts';
import { readCookie, setCookie } from './caller.ts';
import { withOwnedForms } from './form-owner.ts';
import type { AnyCall, Call } from './route.ts';
import { splicer } from './splice.ts';
import { fill } from './templates.ts';

const NOTICE_COOKIE = 'linejudge_notice';
const LONGEST_NOTICE = 600;
/** What the layout shows around each of a contest's pages. */
export interface ContestFrame {
  contest: Contest;
  contestant: Contestant | null;
  phase: Phase;
  window: Window;
  readsMessages: boolean;
  unread: string | null;
  /** The stream that tells the page when to refresh. */
  live: string;
}

export interface Page {
  title: string;
  frame?: ContestFrame;
  /** Browser scripts that it needs beyond the common one. */
  scripts?: string[];
  /** Set while the server is working on something that the page shows, so that the browser keeps refreshing it. */
  busy?: boolean;
}

/** What every page's template is given, besides its own data. @public For scripts/check-templates.js. */
export interface Surroundings<Caller extends User | null> extends Pick<Call<Caller>, 'user' | 'refused'> {
  path: string;
  query: Request['query'];
  now: number;
  limits: Limits;
  splice(parts: Buffer[]): string;
}

export function render<Data extends Page>(call: AnyCall, view: string, page: Data): void {
  const { app, request, response, user, refused } = call;
  // A page that refreshes itself must not use up a notice meant for the next real visit.
  const notice = request.headers['x-refresh'] ? undefined : readCookie(request, NOTICE_COOKIE);
  if (notice) setCookie(call, NOTICE_COOKIE, '', 0);
  const { path, query } = request;
  const { splice, encode } = splicer();
  const surroundings: Surroundings<User | null> = {
    user,
    refused,
    path,
    query,
    now: app.clock(),
    limits: app.settings.limits,
    splice,
  };
  const { title, frame, scripts = [], busy }: Page = page;
  const body = fill(view, page, surroundings);
  const administers = may(user, 'administer');
  const html = fill('layout', { title, frame, scripts, busy, administers, notice, body }, surroundings);
  response.setHeader('Content-Type', 'text/html; charset=utf-8').send(encode(withOwnedForms(html, call)));
}

/** Ends a form's handling: goes to another page, which says what was done. */
export function redirect(call: AnyCall, path: string, notice?: string): void {
  if (notice) setCookie(call, NOTICE_COOKIE, notice.slice(0, LONGEST_NOTICE).toWellFormed(), 60_000);
  call.response.redirect(303, path);
}
