import type { App } from '../../base/app.ts';
import { type Contest, listContests } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import { readinessWarnings } from '../contests/warnings.ts';
import { scoringWarnings } from '../formats/unfair-scoring.ts';
import { type Copy, listCopies } from '../inputs/copies.ts';
import { contestsWithStuckMarks } from '../lms/deliveries.ts';
import { type FailedMail, failedMail } from '../mail/owed-mail.ts';
import { PROBLEM_COLUMNS, type Problem } from '../problems/problems.ts';
import { type Suspicion, suspicionsOf } from '../rejudging/suspicions.ts';
import { listSubmissions, type Submission } from '../standings/read-submissions.ts';
import { type Blockage, blockagesOf } from './blockages.ts';
import { correctedContests } from './corrected-results.ts';

const MAX_LISTED = 10;
const DAY_MS = 24 * 3600_000;

const IN_PLAY = `SELECT DISTINCT ${PROBLEM_COLUMNS} FROM contests CROSS JOIN contest_problems ON contest_id = contests.id
  CROSS JOIN problems ON problems.id = problem_id WHERE coalesce(end_at > ?, 1)`;
const FAILED_TESTS = `SELECT slug, title, name FROM problems p
  CROSS JOIN test_case_versions v ON v.problem_id = p.id AND state = 'failed'
  CROSS JOIN test_cases t ON t.id = v.test_case_id LIMIT ?`;
const CHANGING = `SELECT slug, title, on_hold AS onHold FROM problems 
  WHERE on_hold OR id IN (SELECT problem_id FROM drafts WHERE mode = 'kept')`;
const ASKED = `SELECT slug, name, count(*) AS questions FROM questions JOIN contests ON contests.id = contest_id
  WHERE NOT answered GROUP BY contest_id`;
const FAILING_INPUTS = `SELECT slug, name FROM contests WHERE personal_inputs AND EXISTS (SELECT 1 FROM contest_problems cp
  CROSS JOIN test_cases t ON t.problem_id = cp.problem_id
  CROSS JOIN personal_inputs p ON p.contest_id = cp.contest_id AND p.test_case_id = t.id AND p.state = 'failed'
  WHERE cp.contest_id = contests.id)`;

/** The condition on the results is that of an index. */
const CRASHES = `SELECT p.slug, p.title, count(*) AS outputs, max(s.id) AS latest,
    final_value NOT NULL AS "isFinal [boolean]"
  FROM results INDEXED BY results_of_crashes CROSS JOIN judgings j ON j.id = judging_id AND j.current
  CROSS JOIN submissions s ON s.id = j.submission_id CROSS JOIN contests c ON c.id = s.contest_id
  CROSS JOIN problems p ON p.id = s.problem_id
  WHERE (phrases GLOB '?{"code":"checker-crashed"*' OR abs(final_value) = 1e18)
    AND NOT c.deleted AND coalesce(c.end_at > ?, 1) GROUP BY p.id LIMIT ?`;

export interface NeedingAttention {
  blockages: Blockage[];
  judgeErrors: Submission[];
  /** The outputs on which a checker that prints a score has crashed, or whose private rows have no value. */
  crashes: { slug: string; title: string; outputs: number; latest: number; isFinal: boolean }[];
  failedTests: { slug: string; title: string; name: string }[];
  suspected: { problem: Problem; found: Suspicion[] }[];
  changing: { slug: string; title: string; onHold: 0 | 1 }[];
  asked: { slug: string; name: string; questions: number }[];
  unready: (Contest & { warning: string })[];
  corrected: { slug: string; name: string }[];
  copies: Copy[];
  failingInputs: { slug: string; name: string }[];
  /** The latest mail that could not be sent, if there is one. */
  failedMail: FailedMail[];
  stuckMarks: { slug: string; name: string; error: string }[];
}

/** What waits for an admin. */
export async function needingAttention(app: App): Promise<NeedingAttention> {
  const { db } = app;
  const inPlay = db.all<Problem>(IN_PLAY, app.clock() - DAY_MS);
  const suspected = await Promise.all(
    inPlay.map(async (problem) => ({ problem, found: await suspicionsOf(app, problem) })),
  );
  return {
    blockages: blockagesOf(app),
    judgeErrors: listSubmissions(app, () => 'staff', { verdict: 'judge-error' }, MAX_LISTED, 0),
    crashes: db.all(CRASHES, app.clock() - DAY_MS, MAX_LISTED),
    failedTests: db.all(FAILED_TESTS, MAX_LISTED),
    suspected: suspected.filter(({ found }) => found.length > 0),
    changing: db.all(CHANGING),
    asked: db.all(ASKED),
    unready: listContests(app, 'staff', MAX_LISTED, 0)
      .filter((contest) => contest.endAt !== null && phaseOf(app, contest) !== 'over')
      .flatMap((contest) =>
        [...readinessWarnings(app, contest), ...scoringWarnings(app, contest)].map((warning) => ({
          ...contest,
          warning,
        })),
      ),
    corrected: correctedContests(app),
    copies: listCopies(app, null, MAX_LISTED, 0),
    failingInputs: db.all(FAILING_INPUTS),
    failedMail: failedMail(app, 1),
    stuckMarks: contestsWithStuckMarks(app),
  };
}
