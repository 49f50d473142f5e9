import { z } from 'zod';
import { checkbox, parse } from '../../base/fields.ts';
import { conflict } from '../../base/refusal.ts';
import { isRegistrationOpen, newSlip, setRegistration } from '../../domain/accounts/manage.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { accountFields, insertUser, newAccount, searchUsers } from '../../domain/accounts/users.ts';
import { changeAccount } from '../../domain/contests/change-account.ts';
import { confirmCaller } from '../http/caller.ts';
import { namedUser } from '../http/named.ts';
import { paged, queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { resetPassword } from './passwords.ts';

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
  const accounts = paged(request, (...page) => searchUsers(app, search, ...page));
  render(call, 'admin/accounts', { title: 'Accounts', accounts, search, registrationOpen: isRegistrationOpen(app) });
}

function showAccount(call: Call, account = namedUser(call), password: string | null = null): void {
  render(call, 'admin/account', { title: account.username, account, isAdmin: may(account, 'administer'), password });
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
      setRegistration(call.app, state === 'open');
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
      const account = namedUser(call);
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
      const account = namedUser(call);
      if (account.id === call.user.id) throw conflict('Change your own password on your account page.');
      showAccount(call, account, await resetPassword(call, account.id));
    },
  },
];
