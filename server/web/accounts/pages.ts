import { parse } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { isRegistrationOpen } from '../../domain/accounts/manage.ts';
import { may } from '../../domain/accounts/permissions.ts';
import {
  actOnProof,
  browserMarkOf,
  checkCredentials,
  credentials,
  digestOwnPassword,
  type Proof,
} from '../../domain/accounts/sign-in.ts';
import { issueToken, revokeToken, SIGN_IN_LIFETIME_MS } from '../../domain/accounts/tokens.ts';
import { insertUser, newAccount, refuseTaken } from '../../domain/accounts/users.ts';
import { presentedToken, SIGN_IN_COOKIE, setCookie } from '../http/caller.ts';
import { queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { KNOWN_BROWSER_COOKIE, visitorOf } from './passwords.ts';

function showSignIn(call: AnyCall): void {
  render(call, 'public/sign-in', { title: 'Sign in' });
}

function showRegistration(call: AnyCall): void {
  render(call, 'public/register', { title: 'Register', isOpen: isRegistrationOpen(call.app) });
}

async function signIn(call: AnyCall, proof: Proof): Promise<void> {
  const { app, request } = call;
  const { user, token } = await actOnProof(app, proof, (user) => {
    // The browser is about to forget its old token, so only pages left open could go on using it.
    revokeToken(app, presentedToken(request) ?? '');
    return { user, token: issueToken(app, user, 'browser', '') };
  });
  setCookie(call, SIGN_IN_COOKIE, token, SIGN_IN_LIFETIME_MS);
  setCookie(call, KNOWN_BROWSER_COOKIE, browserMarkOf(proof), 12 * SIGN_IN_LIFETIME_MS);
  // Only a path of ours: browsers read "//host" and "/\host" as another site.
  const next = /^\/[\w-][\w./?&=%@+-]*$/.exec(queryText(request, 'next'))?.[0];
  redirect(call, next ?? (may(user, 'administer') ? '/admin' : '/'));
}

function refuseIfClosed({ app }: AnyCall): void {
  if (!isRegistrationOpen(app)) throw new Refusal(403, 'registration-closed', 'Registration is closed.');
}

async function register(call: AnyCall): Promise<void> {
  refuseIfClosed(call);
  const { password, ...account } = parse(newAccount, call.request.body);
  refuseTaken(call.app, account.username);
  const digest = await digestOwnPassword(visitorOf(call), call.user?.username ?? '', password);
  // Closing it must also stop a flood that is in the queue already.
  refuseIfClosed(call);
  insertUser(call.app, { ...account, role: 'contestant' }, digest);
  await signIn(call, { username: account.username, digest });
}

export const accountPages: Route[] = [
  { method: 'get', path: '/sign-in', access: 'anyone', handle: showSignIn },
  {
    method: 'post',
    path: '/sign-in',
    access: 'anyone',
    repeatable: true,
    handle: async (call) =>
      signIn(call, await checkCredentials(call.app, visitorOf(call), parse(credentials, call.request.body))),
  },
  { method: 'get', path: '/register', access: 'anyone', handle: showRegistration },
  {
    method: 'post',
    path: '/register',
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
      redirect(call, '/', 'You are signed out.');
    },
  },
];
