// Groups rejected outputs by the mistake that they show. With personal inputs no two outputs are the same.

import { posix } from 'node:path';
import { readGuess } from '../../../common/compare/guess.ts';
import type { Difference } from '../../../common/jobs.ts';
import { getOrInsert } from '../../../common/maps.ts';
import { readHead } from '../../../common/text/read-start.ts';
import type { StoredText } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { dataOf } from '../../base/storage/small-outputs.ts';
import type { ListedOutput } from '../standings/read-outputs.ts';
import { type Symptom, type Symptoms, shortened, symptomsOf } from './symptoms.ts';

const START_BYTES = 1024;

export interface WrongOutput
  extends Symptoms,
    Pick<ListedOutput, 'submissionId' | 'inputHash' | 'outputHash' | 'textDigest'> {
  contestantId: number;
  test: string;
}

export interface Mistake {
  /** Empty where the example says it all. */
  words: string;
  contestantIds: Set<number>;
  /** The first is the example to show. */
  outputs: [WrongOutput, ...WrongOutput[]];
}

const RESULT = `SELECT s.id AS submissionId, s.contestant_id AS contestantId, t.name AS test, o.input_hash AS inputHash,
    o.output_hash AS outputHash, r.text_digest AS textDigest, r.phrases AS "message [json]",
    r.admin_message AS adminMessage, coalesce(r.difference, 'null') AS "difference [json]"
  FROM submissions s CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  CROSS JOIN outputs o ON o.submission_id = s.id CROSS JOIN test_cases t ON t.id = o.test_case_id
  CROSS JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id
  WHERE s.id = ? AND o.test_case_id = ? AND o.output_hash <> ''`;

type Row = Omit<WrongOutput, keyof Symptoms> & {
  message: StoredText[];
  adminMessage: string;
  difference: Difference | null;
};

/** For staff alone, as it quotes the answer. Null if the output has been erased, or is being judged again. */
export function readWrongOutput({ db }: App, submissionId: number, testCaseId: number): WrongOutput | null {
  const row = db.get<Row>(RESULT, submissionId, testCaseId);
  if (!row) return null;
  const { message, adminMessage, difference, ...output } = row;
  return { ...output, ...symptomsOf(message, adminMessage, difference) };
}

/** The start of an output that has no wrong line to show, such as a puzzle's. */
async function startOf(app: App, { outputHash }: WrongOutput): Promise<string> {
  const read = async (): Promise<string> => readGuess(await readHead(await dataOf(app, outputHash), START_BYTES));
  return shortened(await read().catch(() => ''));
}

/** A wrong solver's output or a stated cause settles the matter. Otherwise there are several ways to group it. */
function candidatesOf(output: WrongOutput, solvers: Map<string, string>): Symptom[] {
  const solver = solvers.get(output.textDigest ?? '');
  if (solver) return [{ key: `solver ${solver}`, words: `Same as the wrong solver “${posix.parse(solver).name}”` }];
  if (output.cause) return [output.cause];
  return output.line ? output.signs : [{ key: `output ${output.textDigest ?? output.outputHash}`, words: '' }];
}

/**
 * Each output goes to the symptom that it shares with the most contestants. Returns the commonest mistake first.
 * `solvers` names wrong solvers by the text digests of their outputs.
 */
export function groupByMistake(outputs: WrongOutput[], solvers: Map<string, string>): Mistake[] {
  const sharers = new Map<string, Set<number>>();
  const described = outputs.map((output) => {
    const candidates = candidatesOf(output, solvers);
    for (const { key } of candidates) getOrInsert(sharers, key, () => new Set<number>()).add(output.contestantId);
    return { output, candidates };
  });
  const shareOf = ({ key }: Symptom): number => sharers.get(key)?.size ?? 0;
  const mistakes = new Map<string, Mistake>();
  for (const { output, candidates } of described) {
    const { key, words } = candidates.reduce((best, next) => (shareOf(next) > shareOf(best) ? next : best));
    const known = mistakes.get(key);
    known?.outputs.push(output);
    known?.contestantIds.add(output.contestantId);
    if (!known) mistakes.set(key, { words, contestantIds: new Set([output.contestantId]), outputs: [output] });
  }
  return [...mistakes.values()].sort((a, b) => b.contestantIds.size - a.contestantIds.size);
}

/** A mistake as a page lists it. */
export interface ShownMistake {
  words: string;
  contestants: number;
  example: Pick<WrongOutput, 'submissionId' | 'test'> & { printed: string; expected: string | null };
}

export async function shownMistake(
  app: App,
  { words, contestantIds, outputs: [first] }: Mistake,
): Promise<ShownMistake> {
  const { submissionId, test, line } = first;
  const printed = line ? `Line ${line.number}: ${line.output ?? '(missing)'}` : await startOf(app, first);
  return {
    words,
    contestants: contestantIds.size,
    example: { submissionId, test, printed, expected: line?.answer ?? null },
  };
}
