import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { scaledScore } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { blankOr, parse } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { type StagedFile, Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import { defaultTestSettings, type TestCaseContent, type TestSettings } from '../problems/model.ts';
import { problemNamed } from '../problems/problems.ts';
import { type Revision, revisionById } from '../problems/revisions.ts';
import { testName } from '../problems/test-names.ts';
import { addTestCase, draftTestCase } from '../rejudging/test-cases.ts';
import { keepAnswerFile, keepCleaned } from './admin-text.ts';
import { testStateNamed } from './test-states.ts';

const POINTS_RULE = 'Use a number from 0 to 1000000000, a share such as 100/3, or the word unbounded.';

function asNumber(given: unknown): number {
  const [whole, among = 1, ...more] = String(given).split('/');
  return more.length > 0 || !whole?.trim() ? Number.NaN : Number(whole) / Number(among);
}

/** A test case's highest score. */
const points = z.union(
  [
    z.literal('unbounded').transform(() => null),
    z
      .preprocess(asNumber, z.number().min(0, POINTS_RULE).max(1e9, POINTS_RULE))
      .transform((value) => scaledScore(value)),
  ],
  POINTS_RULE,
);

/** A test case that joins a group takes the settings of the group's others. */
function settingsFrom(
  { testSet }: Revision,
  fields: z.output<typeof editFields>,
  before: TestSettings | null,
): TestSettings {
  const group = fields.group ?? before?.group ?? '';
  const sibling = testSet.find(({ kind, settings }) => kind === 'secret' && settings.group === group)?.settings;
  if (group && !sibling && group !== before?.group)
    throw invalid(`The problem has no group called ${group}.`).at('group');
  const joined = sibling && { ...sibling, maxScore: group ? sibling.maxScore : defaultTestSettings.maxScore };
  const settings = before?.group === group ? before : (joined ?? defaultTestSettings);
  return fields.points === undefined ? settings : { ...settings, maxScore: fields.points };
}

export const editFields = z.object({
  kind: blankOr(z.enum(['sample', 'secret'], 'Use sample or secret.')),
  points: blankOr(points),
  group: z.string().max(200).optional(),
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
  app: App,
  slug: string,
  upload: Upload,
  schema: z.ZodType<Fields>,
): Promise<Received & { fields: Fields }> {
  const { inputBytes, run } = app.settings.limits;
  const { rules } = revisionById(app, problemNamed(app, slug).revisionId);
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, {
      fileBytes: inputBytes,
      totalBytes: run.outputBytes,
      files: 2,
    });
    const fields = parse(schema, sent.fields);
    const notes: string[] = [];
    const keep = async (role: 'input' | 'answer'): Promise<BlobRef | undefined> => {
      const pasted = fields[role]?.trim() ? fields[role].replace(/\n?$/, '\n') : null;
      let file: StagedFile | undefined = sent.files.find(({ field }) => field === role);
      if (!file && pasted) file = await staging.add(`The ${role}`, [Buffer.from(pasted)]);
      if (!file) return undefined;
      const { blob, note } = await (role === 'answer'
        ? keepAnswerFile(staging, file, rules)
        : keepCleaned(staging, file, role));
      notes.push(note);
      return blob;
    };
    return { fields, input: await keep('input'), answer: await keep('answer'), note: notes.join(' ').trim() };
  });
}

/** Returns the new test case's name. */
export async function receiveNewTestCase(app: App, slug: string, upload: Upload): Promise<string> {
  const { fields, input, answer, note } = await receive(app, slug, upload, newTestFields);
  if (!input) throw invalid('The input is missing. Give its text, or a file, as "input".').at('input');
  const { name, kind = 'secret' } = fields;
  const problem = problemNamed(app, slug);
  const settings = settingsFrom(revisionById(app, problem.revisionId), fields, null);
  const content = { name, kind, input, suppliedAnswer: answer ?? null, recipe: null, settings };
  addTestCase(app, problem, content, note);
  return name;
}

/** Returns whether anything changed. */
export async function receiveTestCaseEdit(app: App, slug: string, name: string, upload: Upload): Promise<boolean> {
  const received = await receive(app, slug, upload, editFields);
  const problem = problemNamed(app, slug);
  const before = testStateNamed(app, problem, name);
  const input = received.input ?? before.input;
  const sameInput = input?.hash === before.input?.hash;
  const revision = revisionById(app, problem.revisionId);
  if (!sameInput && before.suppliedAnswer && !received.answer && !revision.rules.solver) {
    throw invalid('The old answer was for the old input, and there is no solver. Give the new answer too.').at(
      'answer',
    );
  }
  // The old answer and recipe belong to the old input, and a failed draft's answer may be why it failed.
  const keptAnswer = sameInput && (before.state !== 'failed' || !revision.rules.solver) ? before.suppliedAnswer : null;
  const content: TestCaseContent = {
    ...before,
    kind: received.fields.kind ?? before.kind,
    input,
    suppliedAnswer: received.answer ?? keptAnswer,
    recipe: sameInput ? before.recipe : null,
    settings: settingsFrom(revision, received.fields, before.settings),
  };
  const unchanged =
    sameInput &&
    content.kind === before.kind &&
    isDeepStrictEqual(content.settings, before.settings) &&
    content.suppliedAnswer?.hash === before.suppliedAnswer?.hash;
  if (unchanged && before.state !== 'failed') return false;
  draftTestCase(app, problem, before.testCaseId, content, received.note);
  return true;
}
