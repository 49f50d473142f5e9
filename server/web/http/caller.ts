import { parse } from 'cookie';
import type { Request } from 'express';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { mustEnrol } from '../../domain/accounts/second-factor.ts';
import { userOfToken } from '../../domain/accounts/tokens.ts';
import type { Actor, User } from '../../domain/accounts/users.ts';
import { findContest } from '../../domain/contests/contests.ts';
import type { AnyCall, Call } from './route.ts';

export const API_ROOT = '/api/v1';
export const SIGN_IN_COOKIE = 'linejudge_sign_in';

export function isApi(request: Request): boolean {
  // Express matches paths in any letter case.
  return request.originalUrl.toLowerCase().startsWith('/api/');
}

export function readCookie(request: Request, name: string): string | undefined {
  return parse(request.headers.cookie ?? '')[name];
}

/** A lifetime of 0 removes the cookie. */
export function setCookie({ app, response }: AnyCall, name: string, value: string, lifetimeMs: number): void {
  const secure = app.settings.behindProxy;
  response.cookie(name, value, { httpOnly: true, sameSite: 'lax', secure, maxAge: lifetimeMs });
}

/** The API never looks at cookies, so no other site can make a browser call it as its user. */
export function presentedToken(request: Request): string | undefined {
  if (isApi(request)) return /^Bearer +(\S+)/i.exec(request.headers.authorization ?? '')?.[1];
  return readCookie(request, SIGN_IN_COOKIE);
}

function isStaffWork(app: App, request: Request, user: User): boolean {
  if (user.role !== 'contestant' || /^\/(admin|account\/second-factor)/i.test(request.path)) return true;
  return may(user, 'assist', findContest(app, `${request.params?.contest}`));
}

/**
 * Any organiser can make somebody their assistant, and that must not stop them competing elsewhere. So until such an
 * account has the second factor that staff need, it is a plain contestant outside its own contests.
 */
export function identify(app: App, request: Request): User | null {
  const token = presentedToken(request);
  const user = token ? userOfToken(app, token, !isApi(request)) : null;
  return user && mustEnrol(app, user) && !isStaffWork(app, request, user) ? { ...user, posts: '{}' } : user;
}

/** Call this after a wait, in which the caller may have been signed out, disabled or given another role. */
export function confirmCaller({ app, request, user }: Call): void {
  const now = identify(app, request);
  if (now?.role === user.role && now.posts === user.posts) return;
  throw new Refusal(401, 'not-signed-in', say('Your sign-in ended while this request was under way. Sign in again.'));
}

export const actorOf = (call: Call): Actor => ({ user: call.user, confirm: () => confirmCaller(call) });
