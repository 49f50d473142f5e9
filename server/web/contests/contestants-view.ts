// Staff's list of a contest's contestants.

import { time } from '../../../common/format.ts';
import { contestChoices } from '../../domain/contests/choices.ts';
import { type Contestant, countContestants, membersOf, searchContestants } from '../../domain/contests/contestants.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { windowOf } from '../../domain/contests/window.ts';
import { batchesOpenTo } from '../../domain/rosters/batches.ts';
import { managing } from '../http/contest-frame.ts';
import { invitationLanguages } from '../http/languages.ts';
import { type Paged, paged } from '../http/paging.ts';
import type { Call } from '../http/route.ts';

interface ContestantRow extends Pick<Contestant, 'id' | 'username' | 'name' | 'affiliation' | 'group' | 'hidden'> {
  href: string;
  /** A team's members, or the contestant's own username. */
  usernames: string;
  /** Empty unless each contestant starts a clock of their own. */
  clock: string;
  extraMinutes: number;
}

export interface ContestantsView {
  home: string;
  search: string;
  total: number;
  emptyText: string;
  rows: Paged<ContestantRow>;
  /** The contests whose contestants can be entered here, as a list's options. Null if there are none. */
  sourceOptions: string[][] | null;
  mailLanguages: string[][] | null;
  /** The password slips that can still be printed. */
  slips: { href: string; count: number; until: string }[];
}

function clockText(contest: Contest, contestant: Contestant): string {
  if (contest.durationMinutes === null) return '';
  if (contestant.startedAt === null) return 'Has not started';
  const { dueAt } = windowOf(contest, contestant);
  return `Started ${time(contestant.startedAt, contest.timeZone)}, until ${time(dueAt, contest.timeZone)}`;
}

export function contestantsView(call: Call, search: string): ContestantsView {
  const { app } = call;
  const { managed, home } = managing(call);
  const others = contestChoices(app, call.user, 'organise').filter(({ slug }) => slug !== managed.slug);
  const rowOf = (contestant: Contestant): ContestantRow => {
    const members = contestant.teamCode ? membersOf(app, contestant.id) : [];
    return {
      ...contestant,
      href: `${home}/contestants/${contestant.username}`,
      usernames: members.map(({ username }) => username).join(', ') || contestant.username,
      clock: clockText(managed, contestant),
      extraMinutes: contestant.extraTime / 60_000,
    };
  };
  return {
    home,
    search,
    total: countContestants(app, managed.id),
    emptyText:
      managed.entry === 'roster'
        ? 'Nobody can enter until you add them.'
        : 'People are listed here when they join or first upload.',
    rows: paged(call.request, (...page) => searchContestants(app, managed.id, search, ...page).map(rowOf)),
    mailLanguages: invitationLanguages(app),
    slips: batchesOpenTo(app, call.user, managed)
      .filter(({ state, slips }) => state === 'done' && slips.length > 0)
      .map(({ id, slips, expiresAt }) => ({
        href: `${home}/rosters/${id}/slips`,
        count: slips.length,
        until: time(expiresAt, managed.timeZone),
      })),
    sourceOptions:
      others.length > 0 ? [['', 'Choose a contest'], ...others.map(({ slug, name }) => [slug, name])] : null,
  };
}
