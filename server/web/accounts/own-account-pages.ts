import { z } from 'zod';
import { say } from '../../../common/words/say.ts';
import { parse, requiredLine } from '../../base/fields.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import { storePassword } from '../../domain/accounts/manage.ts';
import { actOnProof, checkCredentials, credentials, digestOwnPassword } from '../../domain/accounts/sign-in.ts';
import { apiTokensOf, issueToken, revokeApiToken, SIGN_IN_LIFETIME_MS } from '../../domain/accounts/tokens.ts';
import { accountFields } from '../../domain/accounts/users.ts';
import { SIGN_IN_COOKIE, setCookie } from '../http/caller.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendOwnData } from './erasing.ts';
import { ownAccountView } from './own-account-view.ts';
import { visitorOf } from './passwords.ts';

const passwordChange = z.object({ current: credentials.shape.password, password: accountFields.password });

function showAccount(call: Call, newToken: string | null = null): void {
  render(call, 'contestant/account', ownAccountView(call.user, apiTokensOf(call.app, call.user), newToken));
}

async function changeOwnPassword(call: Call): Promise<void> {
  const { app, user, request } = call;
  const { current, password } = parse(passwordChange, request.body);
  try {
    const proof = await checkCredentials(call.app, visitorOf(call), { username: user.username, password: current });
    const digest = await digestOwnPassword(visitorOf(call), user.username, password);
    const token = await actOnProof(app, proof, () => {
      storePassword(app, user.id, digest);
      return issueToken(app, user, 'browser', '');
    });
    setCookie(call, SIGN_IN_COOKIE, token, SIGN_IN_LIFETIME_MS);
  } catch (error) {
    const isWrong = error instanceof Refusal && error.status === 401;
    throw isWrong ? invalid(say('This is not your present password.')).at('current') : error;
  }
  redirect(
    call,
    '/account',
    say('Your password is changed. You are signed out everywhere else, and your tokens are revoked.'),
  );
}

export const ownAccountPages: Route[] = [
  { method: 'get', path: '/account', access: 'user', handle: showAccount },
  { method: 'get', path: '/account/data.zip', access: 'user', handle: sendOwnData },
  { method: 'post', path: '/account/password', access: 'user', handle: changeOwnPassword },
  {
    method: 'post',
    path: '/account/tokens',
    access: 'user',
    handle(call) {
      const { label } = parse(z.object({ label: requiredLine(100) }), call.request.body);
      showAccount(call, issueToken(call.app, call.user, 'api', label));
    },
  },
  {
    method: 'post',
    path: '/account/tokens/:id/revoke',
    access: 'user',
    handle(call) {
      revokeApiToken(call.app, call.user, call.param('id'));
      redirect(call, '/account', say('The token is revoked.'));
    },
  },
];
