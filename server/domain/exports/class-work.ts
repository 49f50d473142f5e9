// What each contestant has done on each problem, for the class view. It is read once, and again when the log names them.

import { LRUCache } from 'lru-cache';
import { groupedBy } from '../../../common/grouped-by.ts';
import { isValid, type Verdict } from '../../../common/verdict.ts';
import { type App, perApp } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { invalidateOnChanges } from '../changes.ts';
import { type Contestant, contestantIds, findContestant, isErased } from '../contests/contestants.ts';
import type { ContestProblem } from '../contests/contests.ts';
import { countOpenedHints } from '../contests/opened-hints.ts';
import { isRanked, type Timed, windowOf } from '../contests/window.ts';
import type { TestKind } from '../problems/model.ts';
import { cellOf } from '../standings/adjustments.ts';
import type { TestSetFacts } from '../standings/history.ts';
import { readHistory, STILL_COUNTS } from '../standings/read-history.ts';
import { ruleOf } from '../standings/rules.ts';
import { type Terms, termsOf } from '../standings/standings.ts';
import { readWrongOutput, type WrongOutput } from './mistakes.ts';

const MAX_CACHED_CONTESTS = 50;
const CACHED_FOR_MS = 10 * 60_000;

/** One contestant's work on one problem that they have begun. */
export interface Work {
  isSolved: boolean;
  /** Their latest upload has no verdict yet, or the judge failed on it. */
  awaitsVerdict: boolean;
  /** When they began, or last passed a test case for the first time. */
  progressedAt: number;
  /** How many uploads with secret outputs have been rejected since then. */
  rejections: number;
  /** The same for uploads of samples alone. The editor sends nothing else until the samples pass. */
  wrongSamples: number;
  /** Their latest upload, or else when they began. */
  activeAt: number;
  dueAt: number;
  hasCode: boolean;
  openedHints: number;
  /** Their latest rejected output for a test case that they have not passed since. */
  wrong: WrongOutput | null;
}

export interface ContestantWork {
  contestant: Contestant;
  /** By problem id. */
  work: Map<number, Work>;
}

interface Output extends Timed {
  submissionId: number;
  problemId: number;
  testCaseId: number;
  kind: TestKind;
  verdict: Verdict | null;
}

// Within an upload the largest input comes last, since its output is the least likely to match a mistake by chance.
const OUTPUTS = `SELECT s.id AS submissionId, s.problem_id AS problemId, s.submitted_at AS submittedAt, s.ranked,
    o.test_case_id AS testCaseId, v.kind, r.verdict
  FROM submissions s INDEXED BY submissions_by_contestant
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  CROSS JOIN outputs o ON o.submission_id = s.id
  CROSS JOIN test_case_versions v ON v.id = o.version_id
  LEFT JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id
  WHERE s.contestant_id = ? AND ${STILL_COUNTS} ORDER BY s.id, v.input_size`;

const FIRST_EDITS = `SELECT problem_id AS problemId, min(shown_since) AS at FROM members
  CROSS JOIN saved_code USING (contest_id, user_id) WHERE contestant_id = ? AND is_shown_to_staff GROUP BY problem_id`;

const FIRST_ATTEMPTS = `SELECT problem_id AS problemId, min(started_at) AS at FROM attempts
  WHERE contestant_id = ? GROUP BY problem_id`;

const FIRST_HINTS =
  'SELECT problem_id AS problemId, opened_at AS at FROM opened_hints WHERE contestant_id = ? AND number = 1';

const isRejected = ({ verdict }: Output): boolean => verdict === 'wrong-answer' || verdict === 'presentation-error';

function progressIn(outputs: Output[], beganAt: number): Pick<Work, 'progressedAt' | 'rejections' | 'wrongSamples'> {
  const passed = new Set<number>();
  let progress = { progressedAt: beganAt, rejections: 0, wrongSamples: 0 };
  for (const upload of groupedBy(outputs, ({ submissionId }) => submissionId).values()) {
    const fresh = upload.filter(({ verdict, testCaseId }) => isValid(verdict) && !passed.has(testCaseId));
    for (const { testCaseId } of fresh) passed.add(testCaseId);
    if (fresh[0]) progress = { progressedAt: fresh[0].submittedAt, rejections: 0, wrongSamples: 0 };
    if (upload.some((output) => output.kind === 'secret' && isRejected(output))) progress.rejections += 1;
    else if (upload.some(isRejected)) progress.wrongSamples += 1;
  }
  return progress;
}

function lastWrongIn(app: App, outputs: Output[]): WrongOutput | null {
  const passedSince = new Set<number>();
  for (const output of outputs.toReversed()) {
    if (isValid(output.verdict)) passedSince.add(output.testCaseId);
    if (isRejected(output) && !passedSince.has(output.testCaseId))
      return readWrongOutput(app, output.submissionId, output.testCaseId);
  }
  return null;
}

function timesByProblem({ db }: App, sql: string, contestantId: number): Map<number, number> {
  const times = db.all<{ problemId: number; at: number }>(sql, contestantId);
  return new Map(times.map(({ problemId, at }) => [problemId, at]));
}

/** Null for a contestant who is hidden, erased or gone. Uploads and solves count as on the scoreboard. */
function readWork(app: App, { contest, problems, facts }: Terms, contestantId: number): ContestantWork | null {
  const contestant = findContestant(app, contestantId);
  if (!contestant || contestant.hidden || isErased(app, contestantId)) return null;
  const sent = groupedBy(app.db.all<Output>(OUTPUTS, contestantId), ({ problemId }) => problemId);
  const history = sent.size > 0 ? readHistory(app, contest, contestant, 'staff', { problems }) : null;
  const firstEdits = contest.staffSeeCode ? timesByProblem(app, FIRST_EDITS, contestantId) : new Map<number, number>();
  const firstAttempts = timesByProblem(app, FIRST_ATTEMPTS, contestantId);
  const firstHints = timesByProblem(app, FIRST_HINTS, contestantId);

  const workOn = (problem: ContestProblem, index: number): [number, Work][] => {
    const window = windowOf(contest, contestant, problem);
    const outputs = (sent.get(problem.id) ?? []).filter((output) => isRanked(window, output));
    const starts = [
      ...[firstEdits, firstAttempts, firstHints].map((times) => times.get(problem.id)),
      outputs[0]?.submittedAt,
    ];
    const beganAt = Math.min(...starts.map((at) => at ?? Infinity));
    if (beganAt >= window.dueAt) return [];
    const cell = cellOf(ruleOf(contest), history?.get(problem.id), facts[index] as TestSetFacts, []);
    const isSolved = cell !== null && cell.solvedAt !== null;
    const latest = outputs.at(-1);
    const work: Work = {
      ...progressIn(outputs, beganAt),
      isSolved,
      awaitsVerdict: latest?.verdict === null || latest?.verdict === 'judge-error',
      activeAt: latest?.submittedAt ?? beganAt,
      dueAt: window.dueAt,
      hasCode: firstEdits.has(problem.id),
      openedHints: firstHints.has(problem.id)
        ? countOpenedHints(app, { contestId: contest.id, contestantId, problemId: problem.id })
        : 0,
      wrong: isSolved ? null : lastWrongIn(app, outputs),
    };
    return [[problem.id, work]];
  };
  return { contestant, work: new Map(problems.flatMap(workOn)) };
}

/** By contest id, and then by contestant id. */
const cacheOf = perApp((app) => {
  const cache = new LRUCache<number, Map<number, ContestantWork | null>>({
    max: MAX_CACHED_CONTESTS,
    ttl: CACHED_FOR_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  invalidateOnChanges(app, (changes) => {
    for (const { kind, contestId, contestantId, subjectId } of changes) {
      if (kind === 'erasure') cache.clear();
      else if (kind === 'contest' && !contestantId) cache.delete(contestId);
      else cache.peek(contestId)?.delete(kind === 'code' ? subjectId : contestantId);
    }
  });
  return cache;
});

export async function classWork(app: App, contestId: number): Promise<ContestantWork[]> {
  const terms = termsOf(app, contestId);
  // If the contest changes meanwhile, the cache drops this map, and so never holds work under the old terms.
  const known = cacheOf(app).get(contestId) ?? new Map<number, ContestantWork | null>();
  cacheOf(app).set(contestId, known);
  const all: ContestantWork[] = [];
  await inSlices(contestantIds(app, contestId), (id) => {
    if (!known.has(id)) known.set(id, readWork(app, terms, id));
    const work = known.get(id);
    if (work) all.push(work);
  });
  return all;
}
