import { z } from 'zod';
import { say } from '../../../common/words/say.ts';
import { parse, requiredLine } from '../../base/fields.ts';
import { storePassword } from '../../domain/accounts/manage.ts';
import { actOnProof, digestOwnPassword } from '../../domain/accounts/sign-in.ts';
import { endSessions, issueToken, revokeApiToken } from '../../domain/accounts/tokens.ts';
import { accountFields } from '../../domain/accounts/users.ts';
import { confirmCaller, presentedToken } from '../http/caller.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendOwnData } from './erasing.ts';
import { ownAccountView } from './own-account-view.ts';
import { checkOwnPassword, visitorOf } from './passwords.ts';
import { keepSession, newSession } from './sessions.ts';

function showAccount(call: Call, newToken: string | null = null): void {
  render(call, 'contestant/account', ownAccountView(call, newToken));
}

async function changeOwnPassword(call: Call): Promise<void> {
  const { app, user, request } = call;
  const { password } = parse(z.object({ password: accountFields.password }), request.body);
  const proof = await checkOwnPassword(call);
  const digest = await digestOwnPassword(visitorOf(call), user.username, password);
  const token = await actOnProof(app, proof, () => {
    confirmCaller(call);
    storePassword(app, user.id, digest);
    return newSession(call, user);
  });
  keepSession(call, token);
  redirect(
    call,
    '/account',
    say('Your password is changed. You are signed out everywhere else, and your tokens are revoked.'),
  );
}

function signOutElsewhere(call: Call): void {
  const { session } = parse(z.object({ session: z.string().optional() }), call.request.body);
  endSessions(call.app, call.user, presentedToken(call.request) ?? '', session ?? null);
  redirect(call, '/account', say('You are signed out there.'));
}

export const ownAccountPages: Route[] = [
  { method: 'get', path: '/account', access: 'user', handle: showAccount },
  { method: 'get', path: '/account/data.zip', access: 'user', handle: sendOwnData },
  { method: 'post', path: '/account/password', access: 'user', handle: changeOwnPassword },
  { method: 'post', path: '/account/sessions/end', access: 'user', handle: signOutElsewhere },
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
