// The list of accounts, and an admin's page of one account.

import type { App } from '../../base/app.ts';
import { isRegistrationOpen } from '../../domain/accounts/manage.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { identitiesOf } from '../../domain/accounts/untie.ts';
import { type Identifiers, identifiersOf, searchUsers, type User } from '../../domain/accounts/users.ts';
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
  identities: { issuer: string; subject: string }[];
  newPassword: string | null;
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

export const accountView = (app: App, user: User, newPassword: string | null): AccountView => ({
  title: user.username,
  home: `/admin/accounts/${user.username}`,
  submissionsAddress: `/admin/submissions?username=${encodeURIComponent(user.username)}`,
  account: { ...user, ...identifiersOf(app, user), isAdmin: may(user, 'administer'), isSetter: user.role === 'setter' },
  identities: identitiesOf(app, user),
  newPassword,
});
