import { z } from 'zod';
import { setSiteSetting } from '../../base/database/site-settings.ts';
import { checkbox, parse } from '../../base/fields.ts';
import { conflict } from '../../base/refusal.ts';
import { changeAccount, isRegistrationOpen, newSlip, resetPassword, userNamed } from '../../domain/accounts/manage.ts';
import { accountFields, insertUser, newAccount, USER_COLUMNS, type User } from '../../domain/accounts/users.ts';
import { confirmCaller } from '../http/caller.ts';
import { paged, queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

const ACCOUNT = '/admin/accounts/:username';

const accountForm = z.object({
  name: accountFields.name,
  affiliation: accountFields.affiliation,
  admin: checkbox,
  disabled: checkbox,
});

function showAccounts(call: Call): void {
  const { app, request } = call;
  const search = queryText(request, 'search');
  const sql = `SELECT ${USER_COLUMNS} FROM users
    WHERE instr(lower(username || ' ' || name || ' ' || affiliation), lower(?)) ORDER BY username LIMIT ? OFFSET ?`;
  const accounts = paged(request, (limit, offset) => app.db.all<User>(sql, search, limit, offset));
  render(call, 'admin/accounts', { title: 'Accounts', accounts, search, registrationOpen: isRegistrationOpen(app) });
}

function showAccount(
  call: Call,
  account = userNamed(call.app, call.param('username')),
  password: string | null = null,
): void {
  render(call, 'admin/account', { title: account.username, account, password });
}

export const accountAdminPages: Route[] = [
  { method: 'get', path: '/admin/accounts', access: 'admin', handle: showAccounts },
  {
    method: 'post',
    path: '/admin/accounts',
    access: 'admin',
    form: showAccounts,
    async handle(call) {
      const account = parse(newAccount.omit({ password: true }), call.request.body);
      const { password, digest } = await newSlip();
      confirmCaller(call);
      showAccount(call, insertUser(call.app, { ...account, role: 'contestant' }, digest), password);
    },
  },
  {
    method: 'post',
    path: '/admin/registration',
    access: 'admin',
    handle(call) {
      const state = call.request.body.registration === 'closed' ? 'closed' : 'open';
      setSiteSetting(call.app.db, 'registration', state);
      redirect(call, '/admin/accounts', `Registration is ${state}.`);
    },
  },
  { method: 'get', path: ACCOUNT, access: 'admin', handle: showAccount },
  {
    method: 'post',
    path: ACCOUNT,
    access: 'admin',
    form: showAccount,
    handle(call) {
      const { admin, ...change } = parse(accountForm, call.request.body);
      const account = userNamed(call.app, call.param('username'));
      changeAccount(call.app, call.user, account, { ...change, role: admin ? 'admin' : 'contestant' });
      redirect(call, `/admin/accounts/${account.username}`, 'The account is saved.');
    },
  },
  {
    method: 'post',
    path: `${ACCOUNT}/password`,
    access: 'admin',
    form: showAccount,
    async handle(call) {
      const account = userNamed(call.app, call.param('username'));
      if (account.id === call.user.id) throw conflict('Change your own password on your account page.');
      showAccount(call, account, await resetPassword(call, account.id));
    },
  },
];
