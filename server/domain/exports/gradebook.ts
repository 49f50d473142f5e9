import { shownPoints } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { csvLines } from '../../base/spreadsheet.ts';
import { groupsOpenTo, may } from '../accounts/permissions.ts';
import { identifierShownTo } from '../accounts/roster-identifiers.ts';
import type { User } from '../accounts/users.ts';
import { USER_COLUMNS } from '../accounts/users.ts';
import { findContestant } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { problemsOf } from '../contests/contests.ts';
import { groupNamed } from '../contests/groups.ts';
import { standingsOf } from '../standings/read-standings.ts';
import type { Cell } from '../standings/rule.ts';

interface Mark {
  points: number;
  /** An upload has no verdict yet, as on hold or after a judge error, so the points may change. */
  isWaiting: boolean;
}

interface Grades {
  username: string;
  name: string;
  group: string;
  rosterId: string;
  email: string;
  /** By column. Null where they were not entered. */
  marks: (Mark | null)[];
  total: Mark;
}

export interface Gradebook {
  columns: string[];
  rows: Grades[];
}

type Member = Pick<User, 'id' | 'role' | 'posts'> & Omit<Grades, 'marks' | 'total'> & { contestantId: number };

const membersFor = (reader: User): string => `SELECT ${USER_COLUMNS}, group_name AS "group", c.id AS contestantId,
    ${identifierShownTo(reader, 'roster_id')} AS rosterId, ${identifierShownTo(reader, 'email')} AS email
  FROM contestants c CROSS JOIN members m ON m.contestant_id = c.id CROSS JOIN users ON users.id = m.user_id
  WHERE c.contest_id = @contestId AND NOT erased AND trial_from IS NOT 0`;

const names = new Intl.Collator('en');

/** What a mark is made of. */
type Result = Pick<Cell, 'score' | 'pending'>;

const markOf = (results: (Result | null)[]): Mark => ({
  points: shownPoints(results.reduce((sum, result) => sum + (result?.score ?? 0), 0)),
  isWaiting: results.some((result) => result?.pending),
});

/** A row for each account but staff's, hidden or not, with all that staff see. `reader` may be limited to some groups. */
export async function gradebookOf(
  app: App,
  reader: User,
  contests: Contest[],
  typed: string,
  signal?: AbortSignal,
): Promise<Gradebook> {
  const columns = contests.flatMap((contest) =>
    problemsOf(app, contest).map(({ label }) => (contests.length > 1 ? `${contest.slug} ${label}` : label)),
  );
  const rows = new Map<number, { member: Member; results: (Result | null)[] }>();
  let first = 0;
  for (const contest of contests) {
    const [standings, groups] = [await standingsOf(app, contest.id, 'staff', 'latest'), groupsOpenTo(reader, contest)];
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
          ...standings.cellsOf(contestant).map((cell) => cell ?? { score: 0, pending: 0 }),
        );
        for (const field of ['group', 'rosterId', 'email'] as const)
          member[field] = known?.member[field] || member[field];
        rows.set(member.id, { member, results });
      },
      signal,
    );
    first += standings.problems.length;
  }
  const graded = [...rows.values()].map(({ member: { username, name, group, rosterId, email }, results }) => ({
    ...{ username, name, group, rosterId, email },
    marks: results.map((result) => result && markOf([result])),
    total: markOf(results),
  }));
  return {
    columns,
    rows: graded.sort((a, b) => names.compare(a.name, b.name) || names.compare(a.username, b.username)),
  };
}

type Columns = Record<string, (row: Grades) => string>;

/** Canvas takes a file only if its first columns are just these. Moodle asks which column is which. */
const KEYS = {
  plain: { username: (row) => row.username, name: (row) => row.name, group: (row) => row.group },
  moodle: {
    'ID number': (row) => row.rosterId,
    'Email address': (row) => row.email,
    Username: (row) => row.username,
    Name: (row) => row.name,
  },
  canvas: {
    Student: (row) => row.name,
    ID: (row) => row.rosterId,
    'SIS Login ID': (row) => row.email,
    Section: (row) => row.group,
  },
} satisfies Record<string, Columns>;

export type GradebookLayout = keyof typeof KEYS;

/** A course system takes only numbers, and an empty cell gives no grade. */
function inCsv(mark: Mark | null, layout: GradebookLayout): number | string {
  if (!mark?.isWaiting) return mark?.points ?? '';
  if (layout !== 'plain') return '';
  return mark.points === 0 ? 'waiting' : `${mark.points} and waiting`;
}

export function gradebookCsv({ columns, rows }: Gradebook, layout: GradebookLayout): Promise<Iterable<string>> {
  const keys: Columns = KEYS[layout];
  const hasOwnIds = layout === 'plain' && rows.some(({ rosterId, username }) => rosterId && rosterId !== username);
  return csvLines([
    [...Object.keys(keys), ...columns, 'total', ...(hasOwnIds ? ['id'] : [])],
    ...rows.map((row) => [
      ...Object.values(keys).map((key) => key(row)),
      ...[...row.marks, row.total].map((mark) => inCsv(mark, layout)),
      ...(hasOwnIds ? [row.rosterId] : []),
    ]),
  ]);
}
