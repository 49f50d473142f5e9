import { shownPoints } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { csvOf } from '../../base/spreadsheet.ts';
import { groupsOpenTo, may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { USER_COLUMNS } from '../accounts/users.ts';
import { findContestant } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { problemsOf } from '../contests/contests.ts';
import { standingsOf } from '../standings/kept-standings.ts';

interface Grades {
  username: string;
  name: string;
  group: string;
  rosterId: string;
  email: string;
  /** In points, by column. Null where they were not entered. */
  scores: (number | null)[];
  total: number;
}

export interface Gradebook {
  columns: string[];
  rows: Grades[];
}

type Member = Pick<User, 'id' | 'role' | 'posts'> & Omit<Grades, 'scores' | 'total'> & { contestantId: number };

const MEMBERS = `SELECT ${USER_COLUMNS}, roster_id AS rosterId, email, group_name AS "group", c.id AS contestantId
  FROM contestants c CROSS JOIN members m ON m.contestant_id = c.id CROSS JOIN users ON users.id = m.user_id
  WHERE c.contest_id = ? AND NOT erased`;

const names = new Intl.Collator('en');

/** A row for each account, hidden or not, with all that staff see. `reader` may be limited to some groups. */
export async function gradebookOf(app: App, reader: User, contests: Contest[], group: string): Promise<Gradebook> {
  const columns = contests.flatMap((contest) =>
    problemsOf(app, contest).map(({ label }) => (contests.length > 1 ? `${contest.slug} ${label}` : label)),
  );
  const rows = new Map<number, { member: Member; scores: (number | null)[] }>();
  let first = 0;
  for (const contest of contests) {
    const [standings, groups] = [await standingsOf(app, contest.id, 'staff'), groupsOpenTo(reader, contest)];
    await inSlices(app.db.all<Member>(MEMBERS, contest.id), (member) => {
      const isWanted = (groups?.includes(member.group) ?? true) && (!group || member.group === group);
      const contestant = isWanted && !may(member, 'assist', contest) && findContestant(app, member.contestantId);
      if (!contestant) return;
      const known = rows.get(member.id);
      const scores = known?.scores ?? columns.map((): number | null => null);
      scores.splice(first, standings.problems.length, ...standings.cellsOf(contestant).map((cell) => cell?.score ?? 0));
      rows.set(member.id, { member: known?.member.group ? known.member : member, scores });
    });
    first += standings.problems.length;
  }
  const graded = [...rows.values()].map(({ member: { username, name, group, rosterId, email }, scores }) => ({
    ...{ username, name, group, rosterId, email },
    scores: scores.map((score) => score && shownPoints(score)),
    total: shownPoints(scores.reduce<number>((sum, score) => sum + (score ?? 0), 0)),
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

export function gradebookCsv({ columns, rows }: Gradebook, layout: GradebookLayout): Promise<Buffer> {
  const keys: Columns = KEYS[layout];
  const hasOwnIds = layout === 'plain' && rows.some(({ rosterId, username }) => rosterId && rosterId !== username);
  return csvOf([
    [...Object.keys(keys), ...columns, 'total', ...(hasOwnIds ? ['id'] : [])],
    ...rows.map((row) => [
      ...Object.values(keys).map((key) => key(row)),
      ...row.scores.map((score) => score ?? ''),
      row.total,
      ...(hasOwnIds ? [row.rosterId] : []),
    ]),
  ]);
}
