import type { Objective } from '../../../common/values.ts';
import { POINT, type Verdict } from '../../../common/verdict.ts';
import type { Counts } from '../contests/contests.ts';
import type { Group } from '../problems/model.ts';

/** What is known of one output. The mask may hide each part by itself. */
export interface Result {
  /** Null while it is pending, or hidden. */
  verdict: Verdict | null;
  /** What the judge measured of a valid output. */
  value: number;
  /** The points that its problem gives for that, which a rule may weigh or pass over. */
  score: number;
  /** A second value, which ranks once it is shown. Null until then, or if there is none. */
  finalValue: number | null;
  finalScore: number;
  /** Equal for outputs that differ only in how they were saved. */
  textDigest: string | null;
}

/** An output for a secret test case, with its current result. */
export interface OutputRecord extends Result {
  testCaseId: number;
  versionId: number;
  /** The output costs no try: the same bytes had been sent before, or its test case was then a sample. */
  repeated: boolean;
  /** The output is a copy of the input. */
  isInput?: boolean;
}

export interface SubmissionRecord {
  id: number;
  /** Milliseconds since the problem opened for the contestant. */
  at: number;
  /** The share of points under the late policy. The outputs' scores are already multiplied by it. */
  share: number;
  /** Whether its contestant has marked it. Null until final values are shown. */
  isChosen: boolean | null;
  revisionId: number;
  outputs: OutputRecord[];
  /** Set in a timed problem. There, the end of an attempt's time is in the history too, as an entry with no outputs. */
  attempt: { id: number; givenBack: boolean } | null;
}

/** SQL for the value of a result `r`. */
export const VALUE_SQL = `coalesce(r.value, r.score / ${POINT}.0)`;

/** The SQL columns of a `Result`, for a result `r`. */
export const RESULT_SQL = `r.verdict, coalesce(${VALUE_SQL}, 0) AS value, coalesce(r.score, 0) AS score,
  r.final_value AS finalValue, coalesce(r.final_score, 0) AS finalScore, r.text_digest AS textDigest`;

/** SQL for whether a version `v` is a sample that has never since been made secret. */
export const IS_ANSWER_PUBLIC = `(v.kind = 'sample' AND NOT EXISTS (SELECT 1 FROM test_case_versions later
  WHERE later.test_case_id = v.test_case_id AND later.id > v.id AND later.kind = 'secret' AND later.added_in AND NOT later.in_draft))`;

interface TestFacts {
  id: number;
  versionId: number;
  name: string;
  target: number | null;
  /** For a minimised test case with no target: the points that the best value earns under the points rule. */
  pointsForBest: number | null;
}

/** What the rules need to know of a problem, as a contest plays it. */
export interface TestSetFacts {
  /** Today's secret test cases, each with its group. */
  secret: ReadonlyMap<number, string>;
  /** The secret test cases, in the order in which they are listed. */
  tests: TestFacts[];
  groups: Group[];
  objective: Objective;
  isOpenEnded: boolean;
  /** The name of the problem's measure. Empty where it has none. */
  measure: string;
  /** Values may then be below 0, so leaving a test case out could help even where they are maximised. */
  ranksByValue: boolean;
  weight: number;
  counts: Counts;
  /** The problem's verdicts are withheld, so contestants send outputs without feedback. */
  isBlind: boolean;
  wholeSubmissions: boolean;
  /** Set only by `corrections.ts`, to trace a changed result to its cause. */
  tiesBySumAlone?: boolean;
  secretIn(revisionId: number): number[];
  /** Test cases that an admin has required of everybody, each with its earliest version that counts. */
  requiredOfAll: ReadonlyMap<number, number>;
  /** Whether a version's input has been the test case's again, in the version `since` or a later one. */
  hasInputSince(testCaseId: number, versionId: number, since: number): boolean;
}

/** An output for an older input counts, unless an admin has required the newer one. */
export function counts(
  facts: TestSetFacts,
  { testCaseId, versionId }: Pick<OutputRecord, 'testCaseId' | 'versionId'>,
): boolean {
  const required = facts.requiredOfAll.get(testCaseId) ?? 0;
  return versionId >= required || facts.hasInputSince(testCaseId, versionId, required);
}

/** Whether an output is for the input that its test case has today. Values for different inputs do not compare. */
export function isForTodaysInput(facts: TestSetFacts): (output: OutputRecord) => boolean {
  const versions = new Map(facts.tests.map(({ id, versionId }) => [id, versionId]));
  return ({ testCaseId, versionId }) => {
    const today = versions.get(testCaseId);
    return today !== undefined && (today === versionId || facts.hasInputSince(testCaseId, versionId, today));
  };
}

/** Whether a test case that has been passed can be lost again, to a later output or to a better submission. */
export const mayLoseTests = (facts: TestSetFacts): boolean => facts.counts !== 'best' || facts.wholeSubmissions;

export function isUndecided({ verdict }: OutputRecord): boolean {
  return verdict === null || verdict === 'judge-error';
}

export function inOrderSent(submissions: SubmissionRecord[]): SubmissionRecord[] {
  return submissions.toSorted((a, b) => a.at - b.at || Number(a.id < 0) - Number(b.id < 0) || a.id - b.id);
}
