import { time } from '../../../common/format.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import type { Phase } from '../../domain/contests/schedule.ts';
import { mapPage, type Paged } from '../http/paging.ts';

export type ListedContest = Contest & { phase: Phase };

export interface ContestListView {
  mayCreate: boolean;
  rows: Paged<{ contest: ListedContest; href: string; isCorrected: boolean; start: string; end: string }>;
}

/** `corrected` holds the contests whose results an upgrade has changed. */
export function contestListView(
  user: User,
  contests: Paged<ListedContest>,
  corrected: { slug: string }[],
): ContestListView {
  return {
    mayCreate: may(user, 'administer'),
    rows: mapPage(contests, (contest) => ({
      contest,
      href: `/admin/contests/${contest.slug}${may(user, 'organise', contest) ? '' : '/messages'}`,
      isCorrected: corrected.some(({ slug }) => slug === contest.slug),
      start: time(contest.startAt, contest.timeZone),
      end: contest.endAt === null ? 'None' : time(contest.endAt, contest.timeZone),
    })),
  };
}
