// The gradebook's page, and the statistics of a contest's problem.

import { caseless } from '../../base/plain-text.ts';
import { groupsOpenTo } from '../../domain/accounts/permissions.ts';
import { contestChoices } from '../../domain/contests/choices.ts';
import type { Contest, ContestProblem } from '../../domain/contests/contests.ts';
import { groupsOf } from '../../domain/contests/groups.ts';
import type { Gradebook, Grades } from '../../domain/exports/gradebook.ts';
import { MOODLE_KEYS, type MoodleFile } from '../../domain/exports/gradebook-files.ts';
import type { Statistics } from '../../domain/exports/statistics.ts';
import { type ContestHeading, contestHeading } from '../http/contest-heading-view.ts';
import { mapPage, type Paged, pageOf, queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';
import { type DeliveriesView, deliveriesView } from './deliveries-view.ts';
import { reportScope } from './report-scope.ts';

const MAX_NAMED = 300;
const ROWS_ON_A_PAGE = 200;

/** The start of a list of people, and how many more there are. */
interface ShortList<Person> {
  named: Person[];
  unnamedCount: number;
  count: number;
}

export interface GradebookView {
  /** Null for the gradebook across contests. */
  heading: ContestHeading | null;
  filter: {
    contests: { slug: string; name: string; isChosen: boolean }[];
    groups: string[];
    keyOptions: string[][];
  } | null;
  emptyText: string;
  links: { csv: string; moodle: string; canvas: string; acrossContests: string | null };
  moodle: { header: string; isByUsername: boolean; leftOut: ShortList<MoodleFile['leftOut'][number]> };
  lms: DeliveriesView | null;
  busy: boolean;
  /** The zips of source files. There are none for the gradebook across contests. */
  sources: { label: string; href: string }[];
  hasValues: boolean;
  hasWaitingMarks: boolean;
  columns: string[];
  rows: Paged<Grades & { identifier: string; viewAsAddress: string | null }>;
}

export interface StatisticsView {
  filter: { problem: string; problemOptions: string[][]; groups: string[] };
  tests: Statistics['tests'];
  awaitsTrials: boolean;
  contestantCount: number;
  notStarted: ShortList<{ name: string; group: string }>;
}

const shortList = <Person>(people: Person[]): ShortList<Person> => ({
  named: people.slice(0, MAX_NAMED),
  unnamedCount: Math.max(0, people.length - MAX_NAMED),
  count: people.length,
});

export function groupsToChoose({ app, user }: Call, contests: Contest[]): string[] {
  const names = contests.flatMap(
    (contest) => groupsOpenTo(user, contest) ?? groupsOf(app, contest).map(({ name }) => name),
  );
  return [...new Map(names.map((name) => [caseless(name), name])).values()];
}

export function gradebookView(call: Call, contests: Contest[], gradebook: Gradebook, file: MoodleFile): GradebookView {
  const heading = call.param('contest') ? contestHeading(call) : null;
  const only = heading?.contest.slug;
  const chosen = contests.map(({ slug }) => slug);
  const query = new URLSearchParams(only ? [] : chosen.map((slug): [string, string] => ['contest', slug]));
  query.set('group', queryText(call.request, 'group'));
  const csv = `${only ? `/contests/${only}` : ''}/gradebook.csv?${query}`;
  const rows = pageOf(call.request, gradebook.rows, only ? ROWS_ON_A_PAGE : Number.POSITIVE_INFINITY);
  const choices = only ? [] : contestChoices(call.app, call.user, 'assist');
  const filter = {
    contests: choices.map(({ slug, name }) => ({ slug, name, isChosen: chosen.includes(slug) })),
    groups: groupsToChoose(call, contests),
    keyOptions: [['', 'Whichever most have'], ...Object.entries(MOODLE_KEYS).map(([key, { header }]) => [key, header])],
  };
  const lms = heading && deliveriesView(call, heading.contest, gradebook.rows);
  const sources = (heading ? reportScope(call).problems : []).map(({ slug, label }) => ({
    label,
    href: `/contests/${only}/sources.zip?${query}&problem=${slug}`,
  }));
  return {
    heading,
    lms,
    busy: lms?.isSending ?? false,
    sources:
      sources.length > 1 ? [...sources, { label: 'All', href: `/contests/${only}/sources.zip?${query}` }] : sources,
    filter: choices.length > 0 || filter.groups.length > 0 || rows.items.length > 0 ? filter : null,
    emptyText: chosen.length > 0 ? 'Nobody is entered.' : 'Choose the contests.',
    links: {
      csv,
      moodle: `${csv}&for=moodle&key=${file.key}`,
      canvas: `${csv}&for=canvas`,
      acrossContests: only ? `/admin/gradebook?contest=${only}` : null,
    },
    moodle: {
      header: MOODLE_KEYS[file.key].header,
      isByUsername: file.key === 'username',
      leftOut: shortList(file.leftOut),
    },
    hasValues: gradebook.columns.some(({ isValue }) => isValue),
    hasWaitingMarks: rows.items.some(({ total }) => total?.isWaiting),
    columns: gradebook.columns.map(({ label }) => label),
    rows: mapPage(rows, (row) => ({
      ...row,
      identifier: row.rosterId || row.username,
      viewAsAddress: only ? `/admin/contests/${only}/contestants/${row.username}/view` : null,
    })),
  };
}

export function statisticsView(
  call: Call,
  contest: Contest,
  problems: ContestProblem[],
  chosen: ContestProblem,
  statistics: Statistics,
): StatisticsView {
  return {
    filter: {
      problem: chosen.slug,
      problemOptions: problems.map(({ slug, label, title }) => [slug, `${label}. ${title}`]),
      groups: groupsToChoose(call, [contest]),
    },
    tests: statistics.tests,
    awaitsTrials: statistics.awaitsTrials,
    contestantCount: statistics.contestants,
    notStarted: shortList(statistics.notStarted),
  };
}
