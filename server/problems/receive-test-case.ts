import { z } from 'zod';
import type { BlobRef } from '../../worker/blobs/blobs.ts';
import { POINT } from '../../worker/verdict.ts';
import { receiveFiles } from '../http/multipart.ts';
import { blankOr, parse } from '../http/parse.ts';
import type { Call } from '../http/route.ts';
import { type StagedFile, Staging } from '../http/staging.ts';
import { invalid } from '../refusal.ts';
import { keepCleaned } from './admin-text.ts';
import { defaultTestSettings, type TestCaseContent, type TestSettings } from './model.ts';
import { problemNamed } from './problems.ts';
import { revisionById } from './revisions.ts';
import { addTestCase, draftTestCase } from './test-cases.ts';
import { testName } from './test-names.ts';
import { testStateNamed } from './test-states.ts';

const POINTS_RULE = 'Use a number from 0 to 1000000000, or the word unbounded.';

/** A test case's highest score. */
const points = z.union(
  [
    z.literal('unbounded').transform(() => null),
    z.coerce
      .number()
      .min(0, POINTS_RULE)
      .max(1e9, POINTS_RULE)
      .transform((value) => Math.round(value * POINT)),
  ],
  POINTS_RULE,
);

function withPoints(settings: TestSettings, maxScore: number | null | undefined): TestSettings {
  return maxScore === undefined ? settings : { ...settings, maxScore };
}

const editFields = z.object({
  kind: blankOr(z.enum(['sample', 'secret'], 'Use sample or secret.')),
  points: blankOr(points),
  input: z.string().optional(),
  answer: z.string().optional(),
});

export const newTestFields = editFields.extend({ name: testName });

interface Received {
  /** Undefined where the form left it out. */
  input: BlobRef | undefined;
  answer: BlobRef | undefined;
  note: string;
}

/** Each of the input and the answer may come as a file or as pasted text. A file wins. */
function receive<Fields extends z.output<typeof editFields>>(
  { judge, request, param }: Call,
  schema: z.ZodType<Fields>,
): Promise<Received & { fields: Fields }> {
  const { inputBytes, run } = judge.settings.limits;
  const { rules } = revisionById(judge, problemNamed(judge, param('problem')).revisionId);
  return Staging.during(judge.blobs, async (staging) => {
    const files = await receiveFiles(request, staging, {
      fileBytes: inputBytes,
      totalBytes: run.outputBytes,
      files: 2,
    });
    const fields = parse(schema, request.body);
    const notes: string[] = [];
    const keep = async (role: 'input' | 'answer'): Promise<BlobRef | undefined> => {
      const pasted = fields[role]?.trim() ? fields[role].replace(/\n?$/, '\n') : null;
      let file: StagedFile | undefined = files.find(({ field }) => field === role);
      if (!file && pasted) file = await staging.add(`The ${role}`, [Buffer.from(pasted)]);
      if (!file) return undefined;
      if (role === 'answer' && rules.comparison.mode === 'exact') return staging.keep(file);
      const { blob, note } = await keepCleaned(staging, file, role);
      notes.push(note);
      return blob;
    };
    return { fields, input: await keep('input'), answer: await keep('answer'), note: notes.join(' ').trim() };
  });
}

/** Returns the new test case's name. */
export async function receiveNewTestCase(call: Call): Promise<string> {
  const { fields, input, answer, note } = await receive(call, newTestFields);
  if (!input) throw invalid('The input is missing. Paste it, or send it as the file "input".').at('input');
  const { name, kind = 'secret' } = fields;
  const settings = withPoints(defaultTestSettings, fields.points);
  const content = { name, kind, input, suppliedAnswer: answer ?? null, recipe: null, settings };
  addTestCase(call.judge, problemNamed(call.judge, call.param('problem')), content, note);
  return name;
}

/** Returns whether anything changed. */
export async function receiveTestCaseEdit(call: Call): Promise<boolean> {
  const { judge, param } = call;
  const received = await receive(call, editFields);
  const problem = problemNamed(judge, param('problem'));
  const before = testStateNamed(judge, problem, param('test'));
  const input = received.input ?? before.input;
  const sameInput = input?.hash === before.input?.hash;
  // The old answer and recipe belong to the old input, and a failed draft's answer may be why it failed.
  const keptAnswer = sameInput && before.state !== 'failed' ? before.suppliedAnswer : null;
  const content: TestCaseContent = {
    ...before,
    kind: received.fields.kind ?? before.kind,
    input,
    suppliedAnswer: received.answer ?? keptAnswer,
    recipe: sameInput ? before.recipe : null,
    settings: withPoints(before.settings, received.fields.points),
  };
  const unchanged =
    sameInput &&
    content.kind === before.kind &&
    content.settings.maxScore === before.settings.maxScore &&
    content.suppliedAnswer?.hash === before.suppliedAnswer?.hash;
  if (unchanged && before.state !== 'failed') return false;
  draftTestCase(judge, problem, before.testCaseId, content, received.note);
  return true;
}
