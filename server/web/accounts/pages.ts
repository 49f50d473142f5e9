import { say } from '../../../common/words/say.ts';
import { parse } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { isRegistrationOpen } from '../../domain/accounts/manage.ts';
import { isStaff } from '../../domain/accounts/permissions.ts';
import {
  actOnProof,
  browserMarkOf,
  checkCredentials,
  credentials,
  digestOwnPassword,
  type Proof,
} from '../../domain/accounts/sign-in.ts';
import { issueToken, revokeToken, SIGN_IN_LIFETIME_MS } from '../../domain/accounts/tokens.ts';
import { insertUser, newAccount, refuseTaken, type User } from '../../domain/accounts/users.ts';
import { hasOpenLesson } from '../../domain/contests/lessons.ts';
import { presentedToken, SIGN_IN_COOKIE, setCookie } from '../http/caller.ts';
import { queryText } from '../http/paging.ts';
import { ownPath, redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { registerView, signInView } from './own-account-view.ts';
import { KNOWN_BROWSER_COOKIE, visitorOf } from './passwords.ts';

const signOnShown = ({ app: { settings } }: AnyCall): 'none' | 'too' | 'only' =>
  settings.signOn ? (settings.signOn.contestantsHavePasswords ? 'too' : 'only') : 'none';

const mayRegister = (call: AnyCall): boolean => isRegistrationOpen(call.app) && signOnShown(call) !== 'only';

function showSignIn(call: AnyCall): void {
  render(call, 'public/sign-in', {
    ...signInView(call, signOnShown(call)),
    hasLesson: signOnShown(call) !== 'only' && hasOpenLesson(call.app),
  });
}

function showRegistration(call: AnyCall): void {
  render(call, 'public/register', registerView(call, mayRegister(call)));
}

/** `prove` finds the account, and acts on it in the same transaction. */
export async function signInAs(
  call: AnyCall,
  next: string,
  prove: <Result>(act: (user: User) => Result) => Promise<Result>,
  browserMark?: string,
): Promise<void> {
  const { app, request } = call;
  const { user, token } = await prove((user) => {
    // The browser is about to forget its old token, so only pages left open could go on using it.
    revokeToken(app, presentedToken(request) ?? '');
    return { user, token: issueToken(app, user, 'browser', '') };
  });
  setCookie(call, SIGN_IN_COOKIE, token, SIGN_IN_LIFETIME_MS);
  if (browserMark) setCookie(call, KNOWN_BROWSER_COOKIE, browserMark, 12 * SIGN_IN_LIFETIME_MS);
  redirect(call, ownPath(next) ?? (isStaff(user) ? '/admin' : '/'));
}

function signIn(call: AnyCall, proof: Proof): Promise<void> {
  const next = queryText(call.request, 'next');
  return signInAs(call, next, (act) => actOnProof(call.app, proof, act), browserMarkOf(proof));
}

function refuseIfClosed(call: AnyCall): void {
  if (!mayRegister(call)) throw new Refusal(403, 'registration-closed', say('Registration is closed.'));
}

async function register(call: AnyCall): Promise<void> {
  refuseIfClosed(call);
  const { password, ...account } = parse(newAccount, call.request.body);
  refuseTaken(call.app, account.username);
  const digest = await digestOwnPassword(visitorOf(call), call.user?.username ?? '', password);
  // Closing registration must also stop the requests that are already waiting in the queue.
  refuseIfClosed(call);
  insertUser(call.app, { ...account, role: 'contestant' }, digest);
  await signIn(call, { username: account.username, digest });
}

export const accountPages: Route[] = [
  { method: 'get', path: '/sign-in', access: 'anyone', handle: showSignIn },
  {
    method: 'post',
    path: '/sign-in',
    priority: 'last',
    access: 'anyone',
    repeatable: true,
    handle: async (call) =>
      signIn(call, await checkCredentials(call.app, visitorOf(call), parse(credentials, call.request.body))),
  },
  { method: 'get', path: '/register', access: 'anyone', handle: showRegistration },
  {
    method: 'post',
    path: '/register',
    priority: 'last',
    access: 'anyone',
    handle: register,
  },
  {
    method: 'post',
    path: '/sign-out',
    access: 'user',
    handle(call) {
      revokeToken(call.app, presentedToken(call.request) ?? '');
      setCookie(call, SIGN_IN_COOKIE, '', 0);
      redirect(call, '/', say('You are signed out.'));
    },
  },
];
