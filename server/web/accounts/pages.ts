import { z } from 'zod';
import { say, type Text } from '../../../common/words/say.ts';
import { blankOr, parse } from '../../base/fields.ts';
import { Refusal } from '../../base/refusal.ts';
import { emailField } from '../../domain/accounts/addresses.ts';
import { isRegistrationOpen } from '../../domain/accounts/manage.ts';
import {
  actOnProof,
  browserMarkOf,
  checkCredentials,
  credentials,
  digestOwnPassword,
  type Proof,
} from '../../domain/accounts/sign-in.ts';
import { revokeToken } from '../../domain/accounts/tokens.ts';
import { insertUser, newAccount, refuseTaken } from '../../domain/accounts/users.ts';
import { hasOpenLesson } from '../../domain/contests/lessons.ts';
import { recordConsent } from '../../domain/site/consents.ts';
import { presentedToken, SIGN_IN_COOKIE, setCookie } from '../http/caller.ts';
import { queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { agreedVersion } from './agreement.ts';
import { sendConfirmation } from './mail-pages.ts';
import { registerView, signInView } from './own-account-view.ts';
import { visitorOf } from './passwords.ts';
import { signInAs } from './sessions.ts';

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

function signIn(call: AnyCall, proof: Proof, notice?: Text): Promise<void> {
  const next = queryText(call.request, 'next');
  return signInAs(call, next, (act) => actOnProof(call.app, proof, act), { browserMark: browserMarkOf(proof), notice });
}

function refuseIfClosed(call: AnyCall): void {
  if (!mayRegister(call)) throw new Refusal(403, 'registration-closed', say('Registration is closed.'));
}

async function register(call: AnyCall): Promise<void> {
  refuseIfClosed(call);
  const { password, ...account } = parse(newAccount, call.request.body);
  const { email } = parse(z.object({ email: blankOr(emailField) }), call.request.body);
  const termsVersion = agreedVersion(call);
  refuseTaken(call.app, account.username);
  const digest = await digestOwnPassword(visitorOf(call), call.user?.username ?? '', password);
  // Closing registration must also stop the requests that are already waiting in the queue.
  refuseIfClosed(call);
  const user = insertUser(call.app, { ...account, role: 'contestant' }, digest);
  if (termsVersion) recordConsent(call.app, user, termsVersion);
  const notice = email && call.app.settings.mail ? await sendConfirmation(call, user, email) : undefined;
  await signIn(call, { username: account.username, digest }, notice);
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
    isOpenBeforeEnrolling: true,
    access: 'user',
    handle(call) {
      revokeToken(call.app, presentedToken(call.request) ?? '');
      setCookie(call, SIGN_IN_COOKIE, '', 0);
      redirect(call, '/', say('You are signed out.'));
    },
  },
];
