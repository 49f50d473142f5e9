// The gradebook's page, and the statistics of a contest's problem.

import { decimalsFor, SCORE_DECIMALS, VALUE_DECIMALS } from '../../../common/decimals.ts';
import { fixed } from '../../../common/words/quantities.ts';
import type { Text } from '../../../common/words/say.ts';
import { caseless } from '../../base/plain-text.ts';
import { groupsOpenTo } from '../../domain/accounts/permissions.ts';
import { contestChoices } from '../../domain/contests/choices.ts';
import type { Contest, ContestProblem } from '../../domain/contests/contests.ts';
import { groupsOf } from '../../domain/contests/groups.ts';
import type { Gradebook, Grades, Mark } from '../../domain/exports/gradebook.ts';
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

interface ShownMark {
  /** Empty while there is nothing but uploads that wait for a verdict. */
  amount: Text;
  isWaiting: boolean;
}

interface GradeRow extends Pick<Grades, 'name' | 'username' | 'group'> {
  identifier: string;
  viewAsAddress: string | null;
  marks: (ShownMark | null)[];
  total: ShownMark | null;
}

export interface GradebookView {
  /** Null for the gradebook across contests. */
  heading: ContestHeading | null;
  filter: {
    contests: { slug: string; name: string; isChosen: boolean }[];
    groups: string[];
    hasChoices: boolean;
  } | null;
  emptyText: string;
  links: { csv: string; moodle: string; canvas: string; acrossContests: string | null };
  moodle: {
    /** The reader has just chosen the key. */
    isOpen: boolean;
    chosenKey: string;
    keyOptions: string[][];
    header: string;
    isByUsername: boolean;
    leftOut: ShortList<MoodleFile['leftOut'][number]>;
  };
  lms: DeliveriesView | null;
  busy: boolean;
  /** The zips of source files. There are none for the gradebook across contests. */
  sources: { label: string; href: string }[];
  hasGroups: boolean;
  hasValues: boolean;
  hasWaitingMarks: boolean;
  columns: string[];
  rows: Paged<GradeRow>;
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

const amountsOf = (marks: (Mark | null | undefined)[], areValues: boolean): number[] =>
  marks.flatMap((mark) => (mark?.isValue === areValues ? mark.points : []));

/** As on the scoreboard, all points have the decimals that tell the totals apart. A column of values has its own. */
function markDecimals({ columns }: Gradebook, rows: Grades[]): { byColumn: number[]; total: number } {
  const totals = rows.map(({ total }) => total);
  const cells = rows.flatMap(({ marks }) => marks);
  const ofPoints = decimalsFor(amountsOf(totals, false), SCORE_DECIMALS, amountsOf(cells, false));
  const byColumn = columns.map(({ isValue }, index) => {
    const column = rows.map(({ marks }) => marks[index]);
    return isValue ? decimalsFor(amountsOf(column, true), VALUE_DECIMALS) : ofPoints;
  });
  // The total of a single column is that column, even if it holds values.
  return { byColumn, total: columns.length === 1 ? Math.max(...byColumn) : ofPoints };
}

const shownMark = (mark: Mark | null, decimals = 0): ShownMark | null =>
  mark && {
    amount: mark.isWaiting && mark.points === 0 ? '' : fixed(mark.points, decimals),
    isWaiting: mark.isWaiting,
  };

export function gradebookView(call: Call, contests: Contest[], gradebook: Gradebook, file: MoodleFile): GradebookView {
  const heading = call.param('contest') ? contestHeading(call) : null;
  const only = heading?.contest.slug;
  const chosen = contests.map(({ slug }) => slug);
  const query = new URLSearchParams(only ? [] : chosen.map((slug): [string, string] => ['contest', slug]));
  query.set('group', queryText(call.request, 'group'));
  const csv = `${only ? `/contests/${only}` : ''}/gradebook.csv?${query}`;
  const rows = pageOf(call.request, gradebook.rows, only ? ROWS_ON_A_PAGE : Number.POSITIVE_INFINITY);
  const decimals = markDecimals(gradebook, rows.items);
  const choices = only ? [] : contestChoices(call.app, call.user, 'assist');
  const groups = groupsToChoose(call, contests);
  const filter = {
    contests: choices.map(({ slug, name }) => ({ slug, name, isChosen: chosen.includes(slug) })),
    groups,
    hasChoices: choices.length > 0 || groups.length > 0,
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
    filter: filter.hasChoices || rows.items.length > 0 ? filter : null,
    emptyText: chosen.length > 0 ? 'Nobody is entered.' : 'Choose the contests.',
    links: {
      csv,
      moodle: `${csv}&for=moodle&key=${file.key}`,
      canvas: `${csv}&for=canvas`,
      acrossContests: only ? `/admin/gradebook?contest=${only}` : null,
    },
    moodle: {
      isOpen: queryText(call.request, 'show') === 'files',
      chosenKey: queryText(call.request, 'key'),
      keyOptions: [
        ['', 'Whichever most have'],
        ...Object.entries(MOODLE_KEYS).map(([key, { header }]) => [key, header]),
      ],
      header: MOODLE_KEYS[file.key].header,
      isByUsername: file.key === 'username',
      leftOut: shortList(file.leftOut),
    },
    hasGroups: rows.items.some(({ group }) => group),
    hasValues: gradebook.columns.some(({ isValue }) => isValue),
    hasWaitingMarks: rows.items.some(({ total }) => total?.isWaiting),
    columns: gradebook.columns.map(({ label }) => label),
    rows: mapPage(rows, (row) => ({
      ...row,
      marks: row.marks.map((mark, index) => shownMark(mark, decimals.byColumn[index])),
      total: shownMark(row.total, decimals.total),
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
