import { readFile, stat } from 'node:fs/promises';
import { z } from 'zod';
import { describeEnding } from '../programs/ending.ts';
import type { FinishedRun } from '../programs/runner.ts';
import type { CheckerReply } from './checker-protocols.ts';

const MAX_BYTES = 4 * 2 ** 20;
const CASES_NAMED = 50;

const message = z.string().nullish();
const reply = z.object({
  score: z.number(),
  validation: z.object({ cases: z.array(z.object({ status: z.string(), message })).default([]) }).optional(),
  feedback: z.object({ cases: z.array(z.object({ correct: z.boolean(), message })).default([]) }).optional(),
});

async function parsed(path: string): Promise<z.output<typeof reply> | undefined> {
  if ((await stat(path)).size > MAX_BYTES) return undefined;
  return readFile(path, 'utf8')
    .then(JSON.parse)
    .then((json) => reply.parse(json))
    .catch(() => undefined);
}

export async function readTerryReply(run: FinishedRun): Promise<CheckerReply> {
  if (run.code !== 0) return { kind: 'fault', reason: describeEnding(run) };
  const { score, validation, feedback } = (await parsed(run.stdoutPath)) ?? {};
  if (score === undefined) return { kind: 'fault', reason: "did not print Terry's JSON with a score." };
  const cases = feedback?.cases ?? [];
  const failed = cases.flatMap(({ correct, message }, index) => {
    const { status = 'parsed', message: fault } = validation?.cases[index] ?? {};
    const what = `Case #${index + 1}: ${status === 'parsed' ? 'wrong' : status}`;
    return correct ? [] : { told: fault ? `${what} (${fault})` : what, whole: `${what} ${message ?? ''}` };
  });
  // The checker's messages often give the answer. Terry has retired the input by then, but here it can be reused.
  const named = failed.slice(0, CASES_NAMED);
  const said = {
    message: [`${cases.length - failed.length} of ${cases.length} cases are right.`, ...named.map(({ told }) => told)]
      .join('\n')
      .slice(0, 4000),
    adminMessage: named
      .map(({ whole }) => whole)
      .join('\n')
      .slice(0, 4000),
  };
  return score === 0
    ? { kind: 'wrong-answer', ...said }
    : { kind: 'accepted', score: null, fraction: `${score}`, ...said };
}
