import { presentedToken, SIGN_IN_COOKIE, setCookie } from '../http/caller.ts';
import { queryText } from '../http/paging.ts';
import { parse } from '../http/parse.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { Refusal } from '../refusal.ts';
import { isRegistrationOpen } from './manage.ts';
import { browserMarkOf, checkCredentials, credentials, KNOWN_BROWSER_COOKIE } from './sign-in.ts';
import { issueToken, revokeToken, SIGN_IN_LIFETIME_MS } from './tokens.ts';
import { createContestant, newAccount, type User } from './users.ts';

function showSignIn(call: AnyCall): void {
  render(call, 'public/sign-in', { title: 'Sign in' });
}

function showRegistration(call: AnyCall): void {
  render(call, 'public/register', { title: 'Register', isOpen: isRegistrationOpen(call.judge) });
}

async function signIn(call: AnyCall, user: User): Promise<void> {
  setCookie(call, SIGN_IN_COOKIE, await issueToken(call.judge, user, 'browser', ''), SIGN_IN_LIFETIME_MS);
  setCookie(call, KNOWN_BROWSER_COOKIE, browserMarkOf(call.judge, user.username) ?? '', 12 * SIGN_IN_LIFETIME_MS);
  // Only a path of ours: browsers read "//host" and "/\host" as another site.
  const next = /^\/[\w-][\w./?&=%@-]*$/.exec(queryText(call.request, 'next'))?.[0];
  redirect(call, next ?? (user.role === 'admin' ? '/admin' : '/'));
}

export const accountPages: Route[] = [
  { method: 'get', path: '/sign-in', access: 'anyone', handle: showSignIn },
  {
    method: 'post',
    path: '/sign-in',
    access: 'anyone',
    form: showSignIn,
    handle: async (call) => signIn(call, await checkCredentials(call, parse(credentials, call.request.body))),
  },
  { method: 'get', path: '/register', access: 'anyone', handle: showRegistration },
  {
    method: 'post',
    path: '/register',
    access: 'anyone',
    form: showRegistration,
    async handle(call) {
      if (!isRegistrationOpen(call.judge)) throw new Refusal(403, 'registration-closed', 'Registration is closed.');
      await signIn(call, await createContestant(call.judge, parse(newAccount, call.request.body)));
    },
  },
  {
    method: 'post',
    path: '/sign-out',
    access: 'user',
    handle(call) {
      revokeToken(call.judge, presentedToken(call.request) ?? '');
      setCookie(call, SIGN_IN_COOKIE, '', 0);
      redirect(call, '/', 'You are signed out.');
    },
  },
];
