// The list of accounts, and an admin's page of one account.

import type { App } from '../../base/app.ts';
import { isRegistrationOpen } from '../../domain/accounts/manage.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { hasSecondFactor } from '../../domain/accounts/second-factor.ts';
import { identitiesOf } from '../../domain/accounts/untie.ts';
import { type Identifiers, identifiersOf, searchUsers, type User } from '../../domain/accounts/users.ts';
import { recoveryAddressOf } from '../../domain/mail/recovery-address.ts';
import { consentsOf } from '../../domain/site/consents.ts';
import { type Paged, paged } from '../http/paging.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';

export interface AccountsView extends Page {
  search: string;
  accounts: Paged<User & { tags: string[] }>;
  /** How registration is now, and the button that switches it. */
  registration: { status: string; switchTo: string; label: string };
}

export interface AccountView extends Page {
  home: string;
  submissionsAddress: string;
  account: User & Identifiers & { isAdmin: boolean; isSetter: boolean };
  /** The account is a contestant's, and is not disabled. */
  isUsual: boolean;
  identities: { issuer: string; subject: string }[];
  newPassword: string | null;
  emailHint: string;
  hasSecondFactor: boolean;
  consents: { version: number; givenAt: number }[];
}

function tagsOf({ role, disabled }: User): string[] {
  const tags = role === 'contestant' ? [] : [role];
  return disabled ? [...tags, 'disabled'] : tags;
}

export const accountsView = ({ app, request }: Call, search: string): AccountsView => ({
  title: 'Accounts',
  search,
  accounts: paged(request, (...range) =>
    searchUsers(app, search, ...range).map((user) => ({ ...user, tags: tagsOf(user) })),
  ),
  registration: isRegistrationOpen(app)
    ? {
        status: 'Anybody who can reach the judge can make an account.',
        switchTo: 'closed',
        label: 'Close registration',
      }
    : { status: 'Only admins can make accounts.', switchTo: 'open', label: 'Open registration' },
});

function emailHint(app: App, user: User): string {
  if (!app.settings.mail) return '';
  const address = recoveryAddressOf(app, user);
  const now = address
    ? `A forgotten password's link goes to ${address}.`
    : "No address gets a forgotten password's link.";
  return `${now} Another address that you type here counts as confirmed, and replaces any of their own.`;
}

export const accountView = (app: App, user: User, newPassword: string | null): AccountView => ({
  title: user.username,
  home: `/admin/accounts/${user.username}`,
  submissionsAddress: `/admin/submissions?username=${encodeURIComponent(user.username)}`,
  account: { ...user, ...identifiersOf(app, user), isAdmin: may(user, 'administer'), isSetter: user.role === 'setter' },
  isUsual: tagsOf(user).length === 0,
  identities: identitiesOf(app, user),
  newPassword,
  emailHint: emailHint(app, user),
  hasSecondFactor: hasSecondFactor(app, user),
  consents: consentsOf(app, user),
});
