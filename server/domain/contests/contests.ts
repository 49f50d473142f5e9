import type { App } from '../../base/app.ts';
import { notFound } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { type Problem, problemColumns } from '../problems/problems.ts';
import { cachedRows } from './cached-rows.ts';
import { SETTING_COLUMNS } from './setting-columns.ts';
import type { ContestSettings } from './settings.ts';

export type FeedbackLevel = Contest['feedback'];

export type Verdicts = Contest['verdicts'];

export type Counts = NonNullable<Contest['counts']>;

/** How many places get each medal, and which other awards there are. */
export interface AwardSettings {
  gold?: number | undefined;
  silver?: number | undefined;
  bronze?: number | undefined;
  firstToSolve?: boolean;
  bestOfGroup?: boolean;
}

export interface Contest extends ContestSettings {
  id: number;
  slug: string;
  startAt: number;
  /** Null for one that never ends, such as practice. */
  endAt: number | null;
  freezeAt: number | null;
  /** From then on, all that was frozen or withheld is shown. */
  thawedAt: number | null;
  pictureHash: string | null;
  pictureName: string;
  joinCode: string;
  awards: AwardSettings;
  hasFinalValues: boolean;
  answersPublished: boolean;
  /** Whether the answers have been published at any time so far. */
  answersWereOut: boolean;
  practiceAllowed: boolean;
}

/** What a contest plays of a problem. They move only when a draft is applied in it. */
export interface Pins {
  /** Whose programs, answers and points judge its outputs. */
  revisionId: number;
  /** The revision whose secret test cases it sets. It is an earlier one only in a contest that has been over. */
  testSetId: number;
}

export interface ContestProblem extends Problem, Pins {
  label: string;
  weight: number;
  opensAt: number | null;
  dueAt: number | null;
  /** Null for the contest's own setting. */
  verdicts: Verdicts | null;
  /** The slugs of the problems to solve first. */
  follows: string[];
  sameInputsAs: string | null;
}

export const verdictsOf = (contest: Contest, problem?: Pick<ContestProblem, 'verdicts'>): Verdicts =>
  problem?.verdicts ?? contest.verdicts;

export const countsOf = (contest: Contest, problem?: ContestProblem): Counts =>
  contest.counts ?? (verdictsOf(contest, problem) === 'after-end' ? 'last' : 'best');

export const CONTEST_COLUMNS = `contests.id, contests.slug, start_at AS startAt, end_at AS endAt, freeze_at AS freezeAt,
  thawed_at AS thawedAt, picture_hash AS pictureHash, picture_name AS pictureName, join_code AS joinCode,
  awards AS "awards [json]", has_final_values AS "hasFinalValues [boolean]",
  answers_published AS "answersPublished [boolean]", answers_were_out AS "answersWereOut [boolean]",
  practice_allowed AS "practiceAllowed [boolean]", ${SETTING_COLUMNS}`;

const BY_SLUG = `SELECT ${CONTEST_COLUMNS} FROM contests WHERE slug = ? AND NOT deleted`;

export function findContest(app: App, slug: string): Contest | undefined {
  return cachedRows<Contest>(app, BY_SLUG, slug)[0];
}

export function contestNamed(app: App, slug: string): Contest {
  return findContest(app, slug) ?? notFound('contest');
}

const BY_ID = `SELECT ${CONTEST_COLUMNS} FROM contests WHERE id = ?`;

/** Also finds a contest that is being deleted, for as long as any row refers to it. */
export const findContestById = (app: App, id: number): Contest | undefined => cachedRows<Contest>(app, BY_ID, id)[0];

export function contestById(app: App, id: number): Contest {
  return findContestById(app, id) ?? notFound('contest');
}

const CONTEST_PROBLEMS = `SELECT ${problemColumns('contest_problems')}, test_set_id AS testSetId, label, weight,
  opens_at AS opensAt, due_at AS dueAt, verdicts, follows AS "follows [json]", same_inputs_as AS sameInputsAs
  FROM contest_problems JOIN problems ON problems.id = problem_id WHERE contest_id = ? ORDER BY position`;

export function problemsOf(app: App, contest: Contest): readonly ContestProblem[] {
  return cachedRows<ContestProblem>(app, CONTEST_PROBLEMS, contest.id);
}

export function problemIn(app: App, contest: Contest, slug: string): ContestProblem {
  return problemsOf(app, contest).find((problem) => problem.slug === slug) ?? notFound('problem in this contest');
}

/** Contests that have not ended come first, then the latest to start. An unlisted one is shown only to its entrants. */
export function listContests(
  { db, clock }: App,
  user: User | 'staff' | null,
  limit: number,
  offset: number,
  onlyStaffed = false,
): Contest[] {
  const sql = `SELECT ${CONTEST_COLUMNS} FROM contests WHERE NOT deleted
    AND (@seesAll OR id IN (SELECT contest_id FROM staff WHERE user_id = @userId)
      OR (NOT @onlyStaffed AND (NOT unlisted OR id IN (SELECT contest_id FROM members WHERE user_id = @userId))))
    ORDER BY coalesce(end_at < @now, 0), start_at DESC LIMIT @limit OFFSET @offset`;
  const [seesAll, userId] = user === 'staff' ? [true, 0] : [may(user, 'administer'), user?.id ?? 0];
  return db.all<Contest>(sql, {
    seesAll: Number(seesAll),
    userId,
    onlyStaffed: Number(onlyStaffed),
    now: clock(),
    limit,
    offset,
  });
}

export const hasUploads = ({ db }: App, { id }: Contest): boolean =>
  db.exists('SELECT 1 FROM submissions WHERE contest_id = ?', id);
