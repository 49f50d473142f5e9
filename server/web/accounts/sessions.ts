// Giving a browser its sign-in, whichever way its user has proved who they are.

import Bowser from 'bowser';
import { queryWith } from '../../../common/format.ts';
import type { Text } from '../../../common/words/say.ts';
import { beginHalfSignIn, HALF_SIGN_IN_MS } from '../../domain/accounts/half-sign-ins.ts';
import { isStaff } from '../../domain/accounts/permissions.ts';
import { hasSecondFactor } from '../../domain/accounts/second-factor.ts';
import { issueToken, revokeToken, SIGN_IN_LIFETIME_MS } from '../../domain/accounts/tokens.ts';
import type { User } from '../../domain/accounts/users.ts';
import { presentedToken, SIGN_IN_COOKIE, setCookie } from '../http/caller.ts';
import { ownPath, redirect } from '../http/render.ts';
import type { AnyCall } from '../http/route.ts';
import { KNOWN_BROWSER_COOKIE } from './passwords.ts';

export const HALF_SIGN_IN_COOKIE = 'linejudge_half_sign_in';
const MAX_USER_AGENT_LENGTH = 300;

/** Finds the account, and acts on it in the same transaction. */
type Prove = <Result>(act: (user: User) => Result) => Promise<Result>;

/** Such as "Firefox, Windows", for the list of sessions. */
function browserName({ request }: AnyCall): string {
  const { browser, os } = Bowser.parse(request.headers['user-agent']?.slice(0, MAX_USER_AGENT_LENGTH) || ' ');
  return [browser.name?.slice(0, 40), os.name].filter(Boolean).join(', ');
}

/** Call it in the transaction that has checked the user. Pass the token to `keepSession` once that has committed. */
export function newSession(call: AnyCall, user: User): string {
  // The browser is about to forget its old token, so only pages left open could go on using it.
  revokeToken(call.app, presentedToken(call.request) ?? '');
  return issueToken(call.app, user, 'browser', browserName(call));
}

export const keepSession = (call: AnyCall, token: string): void =>
  setCookie(call, SIGN_IN_COOKIE, token, SIGN_IN_LIFETIME_MS);

export const landingPage = (user: User, next: string): string => ownPath(next) ?? (isStaff(user) ? '/admin' : '/');

/** An account with a second factor is sent on to type its code. */
export async function signInAs(
  call: AnyCall,
  next: string,
  prove: Prove,
  { browserMark, notice }: { browserMark?: string; notice?: Text | undefined } = {},
): Promise<void> {
  const { app } = call;
  const { user, needsCode, secret } = await prove((user) => {
    const needsCode = hasSecondFactor(app, user);
    return { user, needsCode, secret: needsCode ? beginHalfSignIn(app, user) : newSession(call, user) };
  });
  if (needsCode) setCookie(call, HALF_SIGN_IN_COOKIE, secret, HALF_SIGN_IN_MS);
  else keepSession(call, secret);
  if (browserMark) setCookie(call, KNOWN_BROWSER_COOKIE, browserMark, 12 * SIGN_IN_LIFETIME_MS);
  redirect(call, needsCode ? `/sign-in/code${queryWith({}, { next })}` : landingPage(user, next), notice);
}
