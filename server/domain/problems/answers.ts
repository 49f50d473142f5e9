import { createHash } from 'node:crypto';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { ComputedAnswer, PrepareTask } from '../../../common/jobs.ts';
import { perObject } from '../../../common/maps.ts';
import { programKey } from '../../../common/programs/program.ts';
import type { App } from '../../base/app.ts';
import { criteriaFor, type ProblemRules, type TestCaseContent } from './model.ts';

const BLANK_HASHES = ['', '\n', '\r\n'].map((text) => createHash('sha256').update(text).digest('hex'));

export const isBlank = ({ hash }: BlobRef): boolean => BLANK_HASHES.includes(hash);

const keyOf = perObject(programKey);

/** What the reference solver printed for an input, if it has run on it. */
export function computedAnswer({ db }: App, { solver }: ProblemRules, inputHash: string): BlobRef | null {
  if (!solver) return null;
  const sql = 'SELECT answer_hash AS hash, answer_size AS size FROM answers WHERE solver_key = ? AND input_hash = ?';
  return db.get<BlobRef>(sql, keyOf(solver), inputHash) ?? null;
}

/** The first answer stands, so that a solver with random choices cannot change a verdict. */
export function keepAnswer({ db }: App, computed: ComputedAnswer | null): void {
  if (!computed) return;
  const { solverKey, input, answer } = computed;
  db.run(
    'INSERT OR IGNORE INTO answers (solver_key, input_hash, answer_hash, answer_size) VALUES (?, ?, ?, ?)',
    solverKey,
    input,
    answer.hash,
    answer.size,
  );
}

function standingSuppliedAnswer(
  rules: ProblemRules,
  testCase: TestCaseContent,
  inputHash: string | undefined,
): BlobRef | null {
  return inputHash === testCase.input?.hash && !rules.solverOverrules ? testCase.suppliedAnswer : null;
}

/** What outputs for this input are judged against. A supplied answer comes first, as a checker may need its very form. */
export function answerFor(app: App, rules: ProblemRules, testCase: TestCaseContent, inputHash: string): BlobRef | null {
  return standingSuppliedAnswer(rules, testCase, inputHash) ?? computedAnswer(app, rules, inputHash);
}

/** The job that validates and solves one of a test case's inputs, generating it first if need be. */
export function prepareTask(
  app: App,
  rules: ProblemRules,
  testCase: TestCaseContent,
  source: PrepareTask['source'],
): PrepareTask {
  const input = 'input' in source ? source.input : null;
  return {
    kind: 'prepare',
    source,
    validators: rules.validators,
    validatorArguments: testCase.settings.validatorArguments,
    solver: rules.solver,
    knownAnswer: input && computedAnswer(app, rules, input.hash),
    suppliedAnswer: standingSuppliedAnswer(rules, testCase, input?.hash),
    criteria: criteriaFor(rules, testCase.settings),
    personal: null,
  };
}
