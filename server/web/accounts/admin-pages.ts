import { z } from 'zod';
import { checkbox, parse, textLine } from '../../base/fields.ts';
import { conflict } from '../../base/refusal.ts';
import { newSlip, setRegistration } from '../../domain/accounts/manage.ts';
import { clearLostSecondFactor } from '../../domain/accounts/second-factor.ts';
import { effectsOfUntying, untie } from '../../domain/accounts/untie.ts';
import { accountFields, insertUser, newAccount, refuseIfErased } from '../../domain/accounts/users.ts';
import { changeAccount, effectsOfAccountChange } from '../../domain/contests/change-account.ts';
import { confirmCaller } from '../http/caller.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedUser } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { accountsView, accountView } from './admin-view.ts';
import { accountAudits } from './audits.ts';
import { erasePages } from './erase-page.ts';
import { resetPassword } from './passwords.ts';

const ACCOUNT = '/admin/accounts/:username';

const accountForm = z.object({
  username: accountFields.username.optional(),
  name: accountFields.name,
  affiliation: accountFields.affiliation,
  rosterId: textLine(100).optional(),
  email: textLine(320).optional(),
  loginId: textLine(320).optional(),
  admin: checkbox,
  setter: checkbox,
  disabled: checkbox,
});

const showAccounts = (call: Call): void =>
  render(call, 'admin/accounts', accountsView(call, queryText(call.request, 'search')));

function showAccount(call: Call, account = namedUser(call), password: string | null = null): void {
  refuseIfErased(account);
  render(call, 'admin/account', accountView(call.app, account, password));
}

export const accountAdminPages: Route[] = [
  { method: 'get', path: '/admin/accounts', access: 'admin', handle: showAccounts },
  {
    method: 'post',
    path: '/admin/accounts',
    access: 'admin',
    audit: accountAudits.create,
    async handle(call) {
      const account = parse(newAccount.omit({ password: true }), call.request.body);
      const { password, digest } = await newSlip();
      confirmCaller(call);
      showAccount(call, insertUser(call.app, { ...account, role: 'contestant' }, digest), password);
    },
  },
  adminForm('/admin/registration', 'admin', accountAudits.setRegistration, (call) => {
    const state = call.request.body.registration === 'closed' ? 'closed' : 'open';
    setRegistration(call.app, state === 'open');
    return { to: '/admin/accounts', notice: `Registration is ${state}.` };
  }),
  { method: 'get', path: ACCOUNT, access: 'admin', handle: showAccount },
  adminForm(ACCOUNT, 'admin', accountAudits.change, (call) => {
    const { admin, setter, ...fields } = parse(accountForm, call.request.body);
    const account = namedUser(call);
    const change = { ...fields, role: admin ? 'admin' : setter ? 'setter' : 'contestant' } as const;
    confirmFirst(call, 'Save the account', effectsOfAccountChange(call.app, call.user, account, change));
    changeAccount(call.app, call.user, account, change);
    return { to: `/admin/accounts/${fields.username ?? account.username}`, notice: 'The account is saved.' };
  }),
  adminForm(`${ACCOUNT}/untie`, 'admin', accountAudits.untie, (call) => {
    const account = namedUser(call);
    confirmFirst(call, 'Untie the account', effectsOfUntying(call.app, call.user, account));
    untie(call.app, call.user, account);
    return { to: `/admin/accounts/${account.username}`, notice: 'The account is untied.' };
  }),
  adminForm(`${ACCOUNT}/clear-second-factor`, 'admin', accountAudits.clearSecondFactor, (call) => {
    const account = namedUser(call);
    if (account.id === call.user.id) throw conflict('Turn your own off on your account page.');
    const effect = `${account.username} would be signed out everywhere, and could then sign in with their password alone. Make sure that it is they who asked.`;
    confirmFirst(call, 'Clear the second factor', [effect]);
    clearLostSecondFactor(call.app, account);
    return { to: `/admin/accounts/${account.username}`, notice: 'The second factor is cleared.' };
  }),
  ...erasePages,
  {
    method: 'post',
    path: `${ACCOUNT}/password`,
    access: 'admin',
    audit: accountAudits.resetPassword,
    async handle(call) {
      const account = namedUser(call);
      if (account.id === call.user.id) throw conflict('Change your own password on your account page.');
      showAccount(call, account, await resetPassword(call, account.id));
    },
  },
];
