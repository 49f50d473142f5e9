import { z } from 'zod';
import { setSiteSetting } from '../../base/database/site-settings.ts';
import { parse } from '../../base/fields.ts';
import { changeAccount, resetPassword, userNamed } from '../../domain/accounts/manage.ts';
import { digestPassword } from '../../domain/accounts/passwords.ts';
import { actOnProof, checkCredentials, credentials } from '../../domain/accounts/sign-in.ts';
import { issueToken, revokeToken } from '../../domain/accounts/tokens.ts';
import { accountFields, insertUser, newAccount, refuseTaken } from '../../domain/accounts/users.ts';
import { confirmCaller, presentedToken } from '../http/caller.ts';
import type { Route } from '../http/route.ts';

export const registrationFields = z.object({ open: z.boolean() });

export const accountChange = z
  .strictObject({
    name: accountFields.name,
    affiliation: accountFields.affiliation.unwrap(),
    role: z.enum(['admin', 'contestant']),
    disabled: z.boolean(),
  })
  .partial();

export const accountApi: Route[] = [
  {
    method: 'post',
    path: '/tokens',
    access: 'anyone',
    async handle(call) {
      const { app, request, response } = call;
      const proof = await checkCredentials(call, parse(credentials, request.body));
      const token = await actOnProof(app, proof, (user) => issueToken(app, user, 'api', 'Made with the password'));
      response.status(201).json({ token });
    },
  },
  {
    method: 'delete',
    path: '/tokens/current',
    access: 'user',
    handle({ app, request, response }) {
      revokeToken(app, presentedToken(request) ?? '');
      response.status(204).end();
    },
  },
  {
    method: 'post',
    path: '/users',
    access: 'admin',
    async handle(call) {
      const { password, ...account } = parse(newAccount, call.request.body);
      refuseTaken(call.app, account.username);
      const digest = await digestPassword(password);
      confirmCaller(call);
      insertUser(call.app, { ...account, role: 'contestant' }, digest);
      call.response.status(201).json(account);
    },
  },
  {
    method: 'patch',
    path: '/users/:username',
    access: 'admin',
    handle({ app, request, response, user, param }) {
      changeAccount(app, user, userNamed(app, param('username')), parse(accountChange, request.body));
      response.status(204).end();
    },
  },
  {
    method: 'post',
    path: '/users/:username/password',
    access: 'admin',
    async handle(call) {
      call.response.json({ password: await resetPassword(call, userNamed(call.app, call.param('username')).id) });
    },
  },
  {
    method: 'put',
    path: '/registration',
    access: 'admin',
    handle({ app, request, response }) {
      const { open } = parse(registrationFields, request.body);
      setSiteSetting(app.db, 'registration', open ? 'open' : 'closed');
      response.status(204).end();
    },
  },
];
