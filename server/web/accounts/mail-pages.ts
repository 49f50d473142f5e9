// Confirming an address and getting a new password, by links in mail.

import { z } from 'zod';
import { own, say, type Text } from '../../../common/words/say.ts';
import { parse } from '../../base/fields.ts';
import { notFound } from '../../base/refusal.ts';
import { emailField, forgetUnconfirmedAddress, ownAddressesOf } from '../../domain/accounts/addresses.ts';
import { digestOwnPassword } from '../../domain/accounts/sign-in.ts';
import { accountFields, type User } from '../../domain/accounts/users.ts';
import { type Asker, askForConfirmation, askForReset, tooMuchMail } from '../../domain/mail/ask-for-mail.ts';
import {
  actOnPasswordLink,
  CONFIRM_PATH,
  confirmAddressByLink,
  openLink,
  PASSWORD_PATH,
} from '../../domain/mail/links.ts';
import { confirmCaller } from '../http/caller.ts';
import { visitorsLanguage } from '../http/languages.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Call, Route } from '../http/route.ts';
import { checkOwnPassword, visitorOf } from './passwords.ts';
import { signInAs } from './sessions.ts';

export const emailForm = z.object({ email: emailField });

export const askerOf = ({ request }: AnyCall): Asker => ({
  client: request.ip ?? '',
  language: visitorsLanguage(request).code,
});

function requireMail({ app }: AnyCall): void {
  if (!app.settings.mail) notFound('page');
}

/** Returns what to tell the user. */
export async function sendConfirmation(call: AnyCall, user: User, email: string): Promise<Text> {
  if (!(await askForConfirmation(call.app, askerOf(call), user, email))) return tooMuchMail().words;
  return say('A link is on its way to {email}. Open it to confirm the address.', { email: own(email) });
}

/** The address can set the password, so a browser that was left signed in must not be enough to change it. */
async function changeAddress(call: Call): Promise<void> {
  requireMail(call);
  const { email } = parse(emailForm, call.request.body);
  await checkOwnPassword(call);
  confirmCaller(call);
  redirect(call, '/account', await sendConfirmation(call, call.user, email));
}

async function settleUnconfirmed(call: Call): Promise<void> {
  requireMail(call);
  const { app, request, user } = call;
  const { unconfirmed } = ownAddressesOf(app, user);
  if (unconfirmed && request.body.action !== 'remove')
    return redirect(call, '/account', await sendConfirmation(call, user, unconfirmed));
  forgetUnconfirmedAddress(app, user);
  redirect(call, '/account');
}

function showForgotten(call: AnyCall): void {
  requireMail(call);
  render(call, 'public/forgot-password', { title: say('Forgot your password?') });
}

async function askForLink(call: AnyCall): Promise<void> {
  requireMail(call);
  const { email } = parse(emailForm, call.request.body);
  if (!(await askForReset(call.app, askerOf(call), email))) throw tooMuchMail().at('email');
  redirect(
    call,
    '/sign-in',
    say('If an account has confirmed this address, a link is on its way. Look in your spam folder too.'),
  );
}

function showConfirmation(call: AnyCall): void {
  const { user, address } = openLink(call.app, CONFIRM_PATH, call.param('token'));
  const page = { title: say('Confirm your address'), username: user.username, address };
  render(call, 'public/confirm-address', { ...page, isOpenBeforeConsent: true });
}

function confirmAddress(call: AnyCall): void {
  confirmAddressByLink(call.app, call.param('token'), call.user);
  redirect(call, '/', say('Your address is confirmed.'));
}

function showNewPassword(call: AnyCall): void {
  const { username } = openLink(call.app, PASSWORD_PATH, call.param('token')).user;
  render(call, 'public/set-password', { title: say('Choose a password'), username, isOpenBeforeConsent: true });
}

async function setPassword(call: AnyCall): Promise<void> {
  const { app, request } = call;
  const token = call.param('token');
  const { username } = openLink(app, PASSWORD_PATH, token).user;
  const { password } = parse(z.object({ password: accountFields.password }), request.body);
  const digest = await digestOwnPassword(visitorOf(call), username, password);
  const notice = say('Your password is saved. Your username is {username}.', { username });
  await signInAs(call, '', (act) => actOnPasswordLink(app, token, digest, act), { notice });
}

export const mailPages: Route[] = [
  { method: 'post', path: '/account/address', access: 'user', handle: changeAddress },
  { method: 'post', path: '/account/address/unconfirmed', access: 'user', handle: settleUnconfirmed },
  { method: 'get', path: '/forgot-password', access: 'anyone', handle: showForgotten },
  { method: 'post', path: '/forgot-password', access: 'anyone', priority: 'last', handle: askForLink },
  { method: 'get', path: `${CONFIRM_PATH}/:token`, access: 'anyone', handle: showConfirmation },
  { method: 'post', path: `${CONFIRM_PATH}/:token`, access: 'anyone', handle: confirmAddress },
  { method: 'get', path: `${PASSWORD_PATH}/:token`, access: 'anyone', handle: showNewPassword },
  { method: 'post', path: `${PASSWORD_PATH}/:token`, access: 'anyone', priority: 'last', handle: setPassword },
];
