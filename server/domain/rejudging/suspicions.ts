import { getOrInsert } from '../../../common/maps.ts';
import { isValid, type Verdict } from '../../../common/verdict.ts';
import { inWords, type StoredText } from '../../../common/words/phrases.ts';
import { type App, perApp } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { notFound } from '../../base/refusal.ts';
import { invalidateOnChanges } from '../changes.ts';
import { idRanges } from '../judging/id-ranges.ts';
import type { Problem } from '../problems/problems.ts';
import { findTestCase, revisionById, secretTestCases } from '../problems/revisions.ts';

const AGREEING_AT_LEAST = 3;
const TRIED_AT_LEAST = 5;
const NEARLY_EVERYONE = 0.9;
/** Looking again waits this many times as long as the last look took, so a large contest is not scanned all day. */
const REST_FACTOR = 50;

/** A test case whose answer may be wrong. */
export interface Suspicion {
  test: string;
  tried: number;
  passed: number;
  /** How many sent the most common rejected output, and one submission that holds it. */
  agreeing: number;
  submissionId: number;
}

interface Tally {
  tried: Set<number>;
  passed: Set<number>;
  rejected: Map<string, { contestants: Set<number>; submissionId: number }>;
}

const RESULTS = `SELECT s.id AS submissionId, s.contestant_id AS contestantId, o.version_id AS versionId, r.verdict,
    json_extract(r.difference, '$.summary', '$.outputLine') AS fault, o.output_hash AS hash
  FROM submissions s INDEXED BY submissions_by_problem
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  CROSS JOIN outputs o ON o.submission_id = s.id
  CROSS JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id
  WHERE s.problem_id = ? AND s.id BETWEEN ? AND ? AND r.verdict <> 'judge-error' AND NOT s.erased`;

/** Outputs count as the same when they go wrong in the same words, however they were saved or those words stored. */
function faultInWords(fault: string): string {
  const [summary, outputLine]: [StoredText[], string | null] = JSON.parse(fault);
  return `${inWords(summary)}\n${outputLine}`;
}

async function findSuspicions(app: App, problem: Problem): Promise<Suspicion[]> {
  const revision = revisionById(app, problem.revisionId);
  const byName = new Map<string, Tally>();
  const byVersion = new Map<number, Tally>();
  const trusted = app.db.column<number>(
    'SELECT id FROM test_case_versions WHERE problem_id = ? AND trusted',
    problem.id,
  );
  for (const { name, testCaseId, input } of secretTestCases(revision).filter(({ id }) => !trusted.includes(id))) {
    const tally: Tally = { tried: new Set(), passed: new Set(), rejected: new Map() };
    byName.set(name, tally);
    for (const version of revision.history.get(testCaseId) ?? []) {
      if (version.input.hash === input.hash) byVersion.set(version.id, tally);
    }
  }

  type Result = {
    submissionId: number;
    contestantId: number;
    versionId: number;
    verdict: Verdict;
    fault: string | null;
    hash: string;
  };
  await inSlices(idRanges(app, problem.id), ([first, last]) => {
    for (const { submissionId, contestantId, versionId, verdict, fault, hash } of app.db.all<Result>(
      RESULTS,
      problem.id,
      first,
      last,
    )) {
      const tally = byVersion.get(versionId);
      if (!tally) continue;
      tally.tried.add(contestantId);
      if (isValid(verdict)) {
        tally.passed.add(contestantId);
      } else {
        const fingerprint = fault ? faultInWords(fault) : hash;
        const same = getOrInsert(tally.rejected, fingerprint, () => ({ contestants: new Set<number>(), submissionId }));
        same.contestants.add(contestantId);
      }
    }
  });
  return [...byName].flatMap(([test, tally]) => suspicionOf(test, tally) ?? []);
}

function suspicionOf(test: string, { tried, passed, rejected }: Tally): Suspicion | null {
  const [commonest] = [...rejected.values()].sort((a, b) => b.contestants.size - a.contestants.size);
  if (!commonest) return null;
  const agreeing = commonest.contestants.size;
  const severalAgree = agreeing >= AGREEING_AT_LEAST && agreeing > 2 * passed.size;
  const nearlyAllFail = tried.size >= TRIED_AT_LEAST && tried.size - passed.size >= NEARLY_EVERYONE * tried.size;
  if (!severalAgree && !nearlyAllFail) return null;
  return { test, tried: tried.size, passed: passed.size, agreeing, submissionId: commonest.submissionId };
}

const looksOf = perApp((app) => {
  const looks = new Map<number, { found: Promise<Suspicion[]>; stale: boolean; restUntil: number }>();
  invalidateOnChanges(app, (changes) => {
    if (changes.some(({ kind }) => kind === 'contest')) looks.clear();
    if (changes.some(({ contestantId }) => contestantId)) for (const look of looks.values()) look.stale = true;
  });
  return looks;
});

/** The warning stays away until the test case is edited. */
export function dismissSuspicion(app: App, problem: Problem, name: string): void {
  const { id } = findTestCase(revisionById(app, problem.revisionId), name) ?? notFound('test case');
  app.db.run('UPDATE test_case_versions SET trusted = 1 WHERE id = ?', id);
  looksOf(app).delete(problem.id);
}

export function suspicionsOf(app: App, problem: Problem): Promise<Suspicion[]> {
  const last = looksOf(app).get(problem.id);
  if (last && (!last.stale || performance.now() < last.restUntil)) return last.found;
  const startedAt = performance.now();
  const look = {
    stale: false,
    restUntil: Number.POSITIVE_INFINITY,
    found: findSuspicions(app, problem).finally(() => {
      look.restUntil = performance.now() + (performance.now() - startedAt) * REST_FACTOR;
    }),
  };
  looksOf(app).set(problem.id, look);
  return look.found;
}
