// What surrounds every page: the site's header, the tabs and a contest's status bar.

import { queryWith } from '../../../common/format.ts';
import type { Language } from '../../../common/words/language.ts';
import { clockTime } from '../../../common/words/quantities.ts';
import { inLanguage, say, type Text } from '../../../common/words/say.ts';
import { isStaff, may } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { shownName } from '../../domain/contests/practice.ts';
import type { ContestFrame } from './contest-frame.ts';

interface Tab {
  href: string;
  label: Text;
  current: boolean;
}

/** Plain data, since its HTML is shared between readers. `current` is the address of the tab to mark. */
type ContestTabs = {
  name: string;
  home: string;
  current: string | null;
  hasBoard: boolean;
  isSignedIn: boolean;
  readsMessages: boolean;
  manageAddress: string | null;
};

interface StatusBar {
  /** Null for somebody who gets no messages. `unread` is the newest that they have not read. */
  messages: { address: string; unread: Text | null } | null;
  attempts: Text[];
  clock: Text | null;
}

export interface NavigationView {
  siteTabs: Tab[];
  account: { name: string; isCurrent: boolean } | null;
  adminTabs: Tab[] | null;
  contest: { tabs: ContestTabs; status: StatusBar } | null;
}

function siteTabs(user: User | null, path: string): Tab[] {
  const tab = (href: string, label: Text): Tab => ({ href, label, current: path.startsWith(href) });
  const home = { href: '/', label: say('Contests'), current: path === '/' };
  if (user) return isStaff(user) ? [home, tab('/admin', say('Admin'))] : [home];
  const next = path.startsWith('/contests') ? queryWith({}, { next: path }) : '';
  return [home, tab(`/sign-in${next}`, say('Sign in')), tab(`/register${next}`, say('Register'))];
}

function adminTabs(user: User | null, path: string): Tab[] {
  const tab = (href: string, label: Text, current = path.startsWith(href)): Tab => ({ href, label, current });
  const isAdmin = may(user, 'administer');
  return [
    isAdmin && tab('/admin', 'Overview', path === '/admin'),
    tab('/admin/contests', 'Contests', /^\/admin\/((new-)?contest|new-lesson|gradebook)/.test(path)),
    may(user, 'write-problems') &&
      tab('/admin/problems', 'Problems', /^\/admin\/(new-|import-)?(problem|puzzle)/.test(path)),
    may(user, 'write-problems') && tab('/admin/library', 'Library'),
    isAdmin && tab('/admin/accounts', 'Accounts'),
    tab('/admin/submissions', 'Submissions'),
    isAdmin && tab('/admin/site', 'Site'),
    isAdmin && tab('/admin/lms', 'LMS'),
    isAdmin && tab('/admin/workers', 'Workers'),
    isAdmin && tab('/admin/audit-log', 'Audit log'),
  ].filter((one) => one !== false);
}

function manageAddress(user: User | null, contest: Contest): string | null {
  if (may(user, 'organise', contest)) return `/admin/contests/${contest.slug}`;
  return may(user, 'assist', contest) ? `/admin/contests/${contest.slug}/messages` : null;
}

function currentContestTab(home: string, path: string): string | null {
  if (path === home || path.startsWith(`${home}/problems`)) return home;
  return path.startsWith(`${home}/`) ? `${home}/${path.split('/')[3]}` : null;
}

function contestTabs(
  user: User | null,
  path: string,
  { contest, readsMessages }: ContestFrame,
  language: Language,
): ContestTabs {
  const home = `/contests/${contest.slug}`;
  return {
    name: inLanguage(language, shownName(contest)),
    home,
    current: currentContestTab(home, path),
    hasBoard: contest.scoreboard !== 'staff' || may(user, 'see-hidden-results', contest),
    isSignedIn: user !== null,
    readsMessages,
    manageAddress: manageAddress(user, contest),
  };
}

const countdown = (until: number, now: number): { timer: number; left: Text } => ({
  timer: until,
  left: clockTime(until - now),
});

export function clockInWords({ contest: { startAt, endAt }, phase, window }: ContestFrame, now: number): Text | null {
  if (phase === 'scheduled') return say('Starts in <timer>{left}</timer>', countdown(startAt, now));
  if (now < window.opensAt && endAt !== null && now < endAt)
    return say('Your clock has not started. The contest ends in <timer>{left}</timer>', countdown(endAt, now));
  if (now >= window.dueAt || now < window.opensAt) return say('Ended');
  return endAt === null ? null : say('<timer>{left}</timer> left', countdown(window.dueAt, now));
}

function statusBar(frame: ContestFrame, now: number): StatusBar {
  const home = `/contests/${frame.contest.slug}`;
  return {
    messages: frame.readsMessages ? { address: `${home}/messages`, unread: frame.unread?.text ?? null } : null,
    attempts: frame.attempts.map(({ problem, expiresAt }) =>
      say('<a>Attempt at {label}</a>: <timer>{left}</timer>', {
        a: `${home}/problems/${problem.slug}#outputs`,
        label: problem.label,
        ...countdown(expiresAt, now),
      }),
    ),
    clock: clockInWords(frame, now),
  };
}

export function navigationView(
  user: User | null,
  path: string,
  frame: ContestFrame | undefined,
  now: number,
  language: Language,
): NavigationView {
  const isStaffPage = path.startsWith('/admin') && isStaff(user);
  return {
    siteTabs: siteTabs(user, path),
    account: user && { name: user.name, isCurrent: path.startsWith('/account') },
    adminTabs: isStaffPage ? adminTabs(user, path) : null,
    contest:
      frame && !isStaffPage ? { tabs: contestTabs(user, path, frame, language), status: statusBar(frame, now) } : null,
  };
}
