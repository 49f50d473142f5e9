// The page that erases an account.

import { count } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { copiesBeforeMigrations } from '../../base/storage/wipe-erased.ts';
import type { User } from '../../domain/accounts/users.ts';
import type { Mention } from '../../domain/operations/erase-mentions.ts';
import { digestOf } from '../http/forms/form-version.ts';
import type { Page } from '../http/render.ts';
import { listMentions, MAX_LISTED } from './mentions.ts';

export interface EraseView extends Page {
  account: User;
  home: string;
  groups: { legend: string; mentions: ReturnType<typeof listMentions>['mentions']; isTicked: boolean }[];
  listedDigest: string;
  /** Null if every mention is listed. */
  unlistedLabel: string | null;
  /** Null if no upgrade has left a copy of the database. */
  copiesHint: string | null;
}

export const digestOfListed = (mentions: Mention[]): string =>
  digestOf(mentions.slice(0, MAX_LISTED).map(({ id }) => id));

/** `tick` says which mentions start ticked: `whole` names, `all`, or otherwise none. */
export function eraseView(app: App, account: User, found: Mention[], tick: string): EraseView {
  const { mentions, unlisted } = listMentions(app, found);
  const copies = copiesBeforeMigrations(app);
  const groups = [
    {
      legend: 'A whole name',
      mentions: mentions.filter(({ whole }) => whole),
      isTicked: ['whole', 'all'].includes(tick),
    },
    {
      legend: 'Part of a name, or a similar word',
      mentions: mentions.filter(({ whole }) => !whole),
      isTicked: tick === 'all',
    },
  ];
  return {
    title: `Erase ${account.username}`,
    account,
    home: `/admin/accounts/${account.username}`,
    groups: groups.filter((group) => group.mentions.length > 0),
    listedDigest: digestOfListed(found),
    unlistedLabel: unlisted > 0 ? `Blank the ${count(unlisted, 'further mention')} too` : null,
    copiesHint: copies.length > 0 ? `They may hold the names: ${copies.join(', ')}.` : null,
  };
}
