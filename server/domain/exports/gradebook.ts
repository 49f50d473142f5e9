import { shownPoints } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { groupsOpenTo, may } from '../accounts/permissions.ts';
import { identifierShownTo } from '../accounts/roster-identifiers.ts';
import { USER_COLUMNS, type User } from '../accounts/users.ts';
import { findContestant } from '../contests/contestants.ts';
import { type Contest, problemsOf } from '../contests/contests.ts';
import { groupNamed } from '../contests/groups.ts';
import { isKnownToStaff } from '../contests/known-problems.ts';
import { fullScore } from '../standings/full-score.ts';
import type { TestSetFacts } from '../standings/history.ts';
import { standingsOf } from '../standings/read-standings.ts';
import type { Cell, Rule } from '../standings/rule.ts';
import { ruleFor } from '../standings/rules.ts';
import { termsOf } from '../standings/standings.ts';

export interface Mark {
  points: number;
  /** An upload has no verdict yet, as on hold or after a judge error, so the points may change. */
  isWaiting: boolean;
  /** `points` is a value, of which less may be better. */
  isValue: boolean;
}

export interface Grades {
  username: string;
  name: string;
  group: string;
  rosterId: string;
  email: string;
  loginId: string;
  /** The marks by column. Null where the account was not entered. */
  marks: (Mark | null)[];
  total: Mark | null;
}

export interface GradeColumn {
  label: string;
  title: string;
  /** Null if there is no maximum. */
  max: number | null;
  isValue?: boolean;
}

export interface Gradebook {
  columns: GradeColumn[];
  total: GradeColumn;
  rows: Grades[];
}

type Member = Pick<User, 'id' | 'role' | 'posts'> & Omit<Grades, 'marks' | 'total'> & { contestantId: number };

const membersFor = (reader: User): string => `SELECT ${USER_COLUMNS}, group_name AS "group", c.id AS contestantId,
    ${identifierShownTo(reader, 'roster_id')} AS rosterId, ${identifierShownTo(reader, 'email')} AS email,
    ${identifierShownTo(reader, 'login_id')} AS loginId
  FROM contestants c CROSS JOIN members m ON m.contestant_id = c.id CROSS JOIN users ON users.id = m.user_id
  WHERE c.contest_id = @contestId AND NOT erased AND trial_from IS NOT 0`;

const names = new Intl.Collator('en');

/** What a mark is made of. */
type Result = Pick<Cell, 'score' | 'pending' | 'value'>;

/** No value is not a value of 0, which may be the best. */
export const resultOf = (rule: Rule, cell: Cell | null): Result | null =>
  rule.byValue && cell?.value === undefined && !cell?.pending ? null : (cell ?? { score: 0, pending: 0 });

export const sumOf = (results: (Result | null)[]): Mark => ({
  points: results[0]?.value ?? shownPoints(results.reduce((sum, result) => sum + (result?.score ?? 0), 0)),
  isWaiting: results.some((result) => result?.pending),
  isValue: results[0]?.value !== undefined,
});

/** The entries of a row that make its total. A value is no number of points, so it is added to nothing. */
const totalled = <Entry>(entries: Entry[], columns: GradeColumn[]): Entry[] =>
  entries.filter((_, index) => columns.length === 1 || !columns[index]?.isValue);

/** Each problem's maximum, not rounded yet. Null where it has none. */
function fullScores(app: App, contest: Contest): { rule: Rule; scores: (number | null)[] } {
  const { problems, facts } = termsOf(app, contest.id);
  const rule = ruleFor(contest, facts);
  return {
    rule,
    scores: problems.map((problem, index) => fullScore(app, rule, problem, facts[index] as TestSetFacts)),
  };
}

const sumOfMaxima = (maxima: (number | null)[]): number | null =>
  maxima.reduce((sum, max) => (sum === null || max === null ? null : sum + max), 0);

/** In points, as the gradebook's files give them. */
export function maximaOf(app: App, contest: Contest): { byProblem: (number | null)[]; total: number | null } {
  const { scores } = fullScores(app, contest);
  const total = sumOfMaxima(scores);
  return { byProblem: scores.map((max) => max && shownPoints(max)), total: total && shownPoints(total) };
}

/** The maxima are not rounded yet. An assistant sees a problem's title only once the problem has opened. */
function columnsOf(app: App, reader: User, contest: Contest, prefix: string): GradeColumn[] {
  const { rule, scores } = fullScores(app, contest);
  return problemsOf(app, contest).map((problem, index) => {
    const label = `${prefix}${problem.label}`;
    const title = isKnownToStaff(app, reader, contest, problem) ? problem.title : label;
    return {
      label,
      title: rule.byValue ? `${title}: ${rule.byValue.name}` : title,
      max: scores[index] ?? null,
      isValue: Boolean(rule.byValue),
    };
  });
}

function totalColumn(contests: Contest[], columns: GradeColumn[]): GradeColumn {
  return {
    label: 'total',
    title: contests.length === 1 ? `${contests[0]?.name}: total` : 'Total',
    max: sumOfMaxima(columns.map(({ max }) => max)),
  };
}

const inPoints = (column: GradeColumn): GradeColumn => ({ ...column, max: column.max && shownPoints(column.max) });

/** A row for each account but staff's, hidden or not, with all that staff see. `reader` may be limited to some groups. */
export async function gradebookOf(
  app: App,
  reader: User,
  contests: Contest[],
  typed: string,
  signal?: AbortSignal,
): Promise<Gradebook> {
  const columns: GradeColumn[] = [];
  const prefixOf = ({ slug }: Contest): string => (contests.length > 1 ? `${slug} ` : '');
  await inSlices(contests, (contest) => columns.push(...columnsOf(app, reader, contest, prefixOf(contest))), signal);
  const rows = new Map<number, { member: Member; results: (Result | null)[] }>();
  let first = 0;
  for (const contest of contests) {
    const standings = await standingsOf(app, contest.id, 'staff', 'latest');
    const groups = groupsOpenTo(reader, contest);
    const group = groupNamed(app, contest, typed);
    const members = app.db.all<Member>(membersFor(reader), { contestId: contest.id, readerId: reader.id });
    await inSlices(
      members,
      (member) => {
        const isWanted = (groups?.includes(member.group) ?? true) && (!group || member.group === group);
        const contestant = isWanted && !may(member, 'assist', contest) && findContestant(app, member.contestantId);
        if (!contestant) return;
        const known = rows.get(member.id);
        const results = known?.results ?? columns.map((): Result | null => null);
        results.splice(
          first,
          standings.problems.length,
          ...standings.cellsOf(contestant).map((cell) => resultOf(standings.board.rule, cell)),
        );
        for (const field of ['group', 'rosterId', 'email', 'loginId'] as const)
          member[field] = known?.member[field] || member[field];
        rows.set(member.id, { member, results });
      },
      signal,
    );
    first += standings.problems.length;
  }
  const graded = [...rows.values()].map(({ member: { username, name, group, rosterId, email, loginId }, results }) => ({
    ...{ username, name, group, rosterId, email, loginId },
    marks: results.map((result) => result && sumOf([result])),
    total: columns.length === 1 && !results[0] ? null : sumOf(totalled(results, columns)),
  }));
  return {
    columns: columns.map(inPoints),
    total: inPoints(totalColumn(contests, totalled(columns, columns))),
    rows: graded.sort((a, b) => names.compare(a.name, b.name) || names.compare(a.username, b.username)),
  };
}
