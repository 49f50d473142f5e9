// Which writes go into the change log. Triggers see to that, so no code has to remember to announce a change.

import type { Database } from '../base/database/database.ts';
import { dropChangeTriggers, IS_CHANGE_TRIGGER } from '../base/database/migrate.ts';

/** What an entry says has changed. */
export type ChangeKind =
  /** A contest's settings, problems or deadlines. It names a contestant whose own time has moved, and may name no contest. */
  | 'contest'
  /** Anything of a contestant's that they may know of at once. Where that is a submission, it is the subject. */
  | 'contestant'
  /** The current judging of a contestant's submission, which is the subject. Even its time may be a secret. */
  | 'verdict'
  /** The subject, a contestant, has begun code that staff may see. No contestant is named, as that would outdate their cells. */
  | 'code'
  /** The wrong solvers of the subject, a problem, have been run on an input. */
  | 'trial-run'
  /** The subject, a message, has been sent. */
  | 'message'
  /** The subject, an account, may have lost a sign-in or some of its rights. */
  | 'account'
  /** The site's identity, terms or rule on second factors. */
  | 'site'
  /** An account has been erased, so nothing that was worked out before may be shown any more. */
  | 'erasure'
  /** The rejudge of the subject, a problem, has moved on. */
  | 'rejudge'
  /** A draft or a change of settings is being applied in steps, or has just taken a step. */
  | 'applying';

type Write = 'INSERT' | 'UPDATE' | 'DELETE';

interface Watch {
  table: string;
  /** The kinds of write that are logged. By default, all three. */
  on?: Write[];
  /** An update is logged if it changes any column but these, including one that is added later. */
  ignoring?: string[];
  when?: string;
  /** The condition under which caches learn of the write, and open pages do not. */
  quietWhen?: string;
  /** A query for the entries: kind, contest, contestant and subject. `row` is the row that is written or deleted. */
  entries: string;
}

const contest = (id: string): string => `SELECT 'contest', ${id}, NULL, NULL`;
const contestsOfProblem = (id: string): string =>
  `SELECT 'contest', contest_id, NULL, NULL FROM (SELECT 1) LEFT JOIN contest_problems ON problem_id = ${id}`;
const contestant = (id: string): string =>
  `SELECT 'contestant', contest_id, id, NULL FROM contestants WHERE id = ${id}`;
const ofSubmission = (kind: ChangeKind): string =>
  `SELECT '${kind}', contest_id, contestant_id, id FROM submissions WHERE id = row.submission_id`;
const subject = (kind: ChangeKind, id = 'NULL'): string => `SELECT '${kind}', NULL, NULL, ${id}`;

const ALWAYS = '1';
const OWN_TIME = "SELECT 'contest', row.contest_id, row.id, NULL";
const ROWS_CONTESTANT = "SELECT 'contestant', row.contest_id, row.contestant_id, NULL";
const hasMoreTime = (row: string): string => `(${row}.extra_time > 0 OR ${row}.extensions <> '{}')`;
const times = (row: string): string => `(${row}.extra_time, ${row}.extensions, ${row}.started_at)`;

const WATCHES: Watch[] = [
  { table: 'contests', ignoring: ['has_final_values'], entries: contest('row.id') },
  {
    table: 'contests',
    on: ['UPDATE'],
    when: 'new.has_final_values <> old.has_final_values',
    // A verdict sets this, and that verdict may be hidden.
    quietWhen: ALWAYS,
    entries: contest('row.id'),
  },
  { table: 'contest_problems', entries: contest('row.contest_id') },
  { table: 'attempt_rules', entries: contest('row.contest_id') },
  { table: 'problems', entries: contestsOfProblem('row.id') },
  { table: 'requirements', entries: contestsOfProblem('row.problem_id') },
  // One contestant's extra time or extension may move the last deadline, and so the end for everybody.
  {
    table: 'contestants',
    on: ['UPDATE'],
    when: `${times('old')} IS NOT ${times('new')} AND (${hasMoreTime('old')} OR ${hasMoreTime('new')})`,
    quietWhen: ALWAYS,
    entries: OWN_TIME,
  },
  { table: 'contestants', on: ['DELETE'], when: hasMoreTime('old'), quietWhen: ALWAYS, entries: OWN_TIME },
  // A team's submissions name their senders, who may have left it since.
  {
    table: 'users',
    on: ['UPDATE'],
    when: '(old.name, old.username) <> (new.name, new.username)',
    entries: contest('NULL'),
  },

  {
    table: 'contestants',
    ignoring: ['stored_bytes', 'stored_outputs', 'caseless_team_name'],
    entries: "SELECT 'contestant', row.contest_id, row.id, NULL",
  },
  { table: 'members', entries: ROWS_CONTESTANT },
  { table: 'submissions', entries: "SELECT 'contestant', row.contest_id, row.contestant_id, row.id" },
  { table: 'attempts', entries: ROWS_CONTESTANT },
  { table: 'opened_hints', entries: ROWS_CONTESTANT },
  { table: 'adjustments', entries: contestant('row.contestant_id') },
  { table: 'set_aside', entries: ofSubmission('contestant') },
  { table: 'chosen', entries: ofSubmission('contestant') },
  {
    table: 'users',
    on: ['UPDATE'],
    ignoring: ['password_digest', 'has_signed_in'],
    entries: "SELECT 'contestant', contest_id, contestant_id, NULL FROM members WHERE user_id = row.id",
  },

  // Results are written with their judging. A submission's first judging comes with the submission itself.
  // A rejudge switches very many judgings. Those that change a result come with a notice, which refreshes the page.
  {
    table: 'judgings',
    on: ['UPDATE'],
    when: 'new.current',
    quietWhen: 'NOT old.current',
    entries: ofSubmission('verdict'),
  },
  {
    table: 'judgings',
    on: ['INSERT'],
    when: 'new.current AND (SELECT max(id) FROM judgings WHERE submission_id = new.submission_id AND id < new.id)',
    entries: ofSubmission('verdict'),
  },

  { table: 'messages', on: ['INSERT'], entries: "SELECT 'message', row.contest_id, NULL, row.id" },

  { table: 'users', on: ['UPDATE'], ignoring: ['has_signed_in'], entries: subject('account', 'row.id') },
  { table: 'tokens', on: ['DELETE'], entries: subject('account', 'row.user_id') },
  { table: 'staff', entries: subject('account', 'row.user_id') },
  { table: 'members', on: ['DELETE'], entries: subject('account', 'row.user_id') },
  { table: 'users', on: ['UPDATE'], when: 'new.erased AND NOT old.erased', entries: subject('erasure') },

  { table: 'rejudges', on: ['UPDATE'], entries: subject('rejudge', 'row.problem_id') },
  {
    table: 'judgings',
    on: ['UPDATE'],
    when: 'NOT new.current AND new.verdict IS NOT old.verdict',
    entries: "SELECT 'rejudge', NULL, NULL, problem_id FROM rejudges WHERE id = row.rejudge_id",
  },
  { table: 'owed_effects', entries: subject('applying') },
  { table: 'switches', on: ['INSERT'], entries: subject('applying') },

  // Typing changes only the ignored columns.
  {
    table: 'saved_code',
    ignoring: ['version', 'saved_at', 'text'],
    entries: `SELECT 'code', contest_id, NULL, contestant_id FROM members
      WHERE contest_id = row.contest_id AND user_id = row.user_id AND row.shown_since IS NOT NULL`,
  },
  { table: 'trial_runs', on: ['UPDATE'], entries: subject('trial-run', 'row.problem_id') },

  { table: 'site', on: ['UPDATE'], entries: subject('site') },
  { table: 'terms', on: ['INSERT'], entries: subject('site') },
];

function triggerSql(db: Database, name: string, write: Write, watch: Watch): string {
  const { table, ignoring, when = ALWAYS, quietWhen = '0', entries } = watch;
  const columns = db.column<string>('SELECT name FROM pragma_table_info(?)', table);
  const watched = columns.filter((column) => !ignoring?.includes(column));
  const valuesIn = (row: string): string => `(${watched.map((column) => `${row}.${column}`)})`;
  const differs = write === 'UPDATE' ? `${valuesIn('old')} IS NOT ${valuesIn('new')}` : ALWAYS;
  const query = entries.replace(/\brow\./g, write === 'DELETE' ? 'old.' : 'new.');
  return `CREATE TRIGGER ${name} AFTER ${write} ON ${table} WHEN (${when}) AND ${differs}
    BEGIN INSERT INTO changes (kind, contest_id, contestant_id, subject_id, quiet) SELECT *, ${quietWhen} FROM (${query}); END`;
}

/** Triggers are stored in the database, so other processes' writes are logged too. Unchanged ones are left alone. */
export function installChangeTriggers(db: Database): void {
  const wanted = WATCHES.flatMap((watch, index) =>
    (watch.on ?? (['INSERT', 'UPDATE', 'DELETE'] as const)).map((write) =>
      triggerSql(db, `log_${index}_${watch.table}_${write.toLowerCase()}`, write, watch),
    ),
  );
  const installed = db.column<string>(`SELECT sql FROM sqlite_schema WHERE ${IS_CHANGE_TRIGGER} ORDER BY rowid`);
  if (installed.join() === wanted.join()) return;
  db.transaction(() => {
    dropChangeTriggers(db);
    for (const sql of wanted) db.connection.exec(sql);
  });
}
