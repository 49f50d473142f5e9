import { z } from 'zod';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { type StagedFile, Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import { inputName, ownInputName } from '../problems/input-names.ts';
import type { TestCaseContent } from '../problems/model.ts';
import { problemNamed } from '../problems/problems.ts';
import { testName } from '../problems/test-names.ts';
import { type DraftMode, rulesInDraft } from '../rejudging/drafts.ts';
import { editDraft } from '../rejudging/edit-draft.ts';
import { isSameContent, testStateNamed, testStates } from '../rejudging/test-states.ts';
import { keepAnswerFile, keepInput } from './admin-text.ts';
import { addTestCases } from './propose.ts';
import { firstSettings, settingFields, settingsFrom, targetField } from './test-settings.ts';

export const editFields = settingFields.extend({
  input: z.string().optional(),
  answer: z.string().optional(),
  target: targetField,
  inputName: z
    .union([z.literal(''), inputName])
    .optional()
    .describe('What contestants save the input as, if not NAME.in.'),
});

export const newTestFields = editFields.extend({ name: testName });

interface Received {
  /** Undefined if the form has no input. */
  input: BlobRef | undefined;
  answer: BlobRef | undefined;
  inputName: string | null;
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
  const rules = rulesInDraft(app, problemNamed(app, slug).id);
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, {
      fileBytes: inputBytes,
      totalBytes: run.outputBytes,
      files: 2,
    });
    const fields = parse(schema, sent.fields);
    const notes: string[] = [];
    const inputFile = sent.files.find(({ field }) => field === 'input');
    const ownName = fields.inputName || (inputFile ? ownInputName(inputFile.name) : null);
    const keep = async (role: 'input' | 'answer'): Promise<BlobRef | undefined> => {
      const pasted = fields[role]?.trim() ? fields[role].replace(/\n?$/, '\n') : null;
      let file: StagedFile | undefined = sent.files.find(({ field }) => field === role);
      if (!file && pasted) file = await staging.add(`The ${role}`, [Buffer.from(pasted)]);
      if (!file) return undefined;
      const { blob, note } = await (role === 'answer'
        ? keepAnswerFile(staging, file, rules)
        : keepInput(staging, file, ownName !== null));
      notes.push(note);
      return blob;
    };
    return {
      fields,
      inputName: ownName,
      input: await keep('input'),
      answer: await keep('answer'),
      note: notes.join(' ').trim(),
    };
  });
}

/** Returns the new test case's name. */
export async function receiveNewTestCase(app: App, slug: string, mode: DraftMode, upload: Upload): Promise<string> {
  const { fields, input, answer, inputName, note } = await receive(app, slug, upload, newTestFields);
  upload.confirmSender();
  if (!input) throw invalid('The input is missing. Give its text, or a file, as "input".').at('input');
  const { name, kind = 'secret' } = fields;
  const { id } = problemNamed(app, slug);
  const settings = settingsFrom(
    testStates(app, id),
    fields,
    { ...firstSettings(rulesInDraft(app, id)), inputName },
    true,
  );
  const content = { name, kind, input, suppliedAnswer: answer ?? null, recipe: null, settings };
  addTestCases(app, id, mode, [{ content, note }]);
  return name;
}

/** Returns whether anything changed. */
export async function receiveTestCaseEdit(
  app: App,
  slug: string,
  name: string,
  mode: DraftMode,
  upload: Upload,
): Promise<boolean> {
  const received = await receive(app, slug, upload, editFields);
  upload.confirmSender();
  const { id } = problemNamed(app, slug);
  const before = testStateNamed(app, id, name);
  const input = received.input ?? before.input;
  const sameInput = input?.hash === before.input?.hash;
  const { solver, solverOverrules } = rulesInDraft(app, id);
  if (!sameInput && before.suppliedAnswer && !received.answer && !solver) {
    throw invalid('The old answer was for the old input, and there is no solver. Give the new answer too.').at(
      'answer',
    );
  }
  // The old answer and recipe belong to the old input, and a failed edit's answer may be why it failed.
  const keptAnswer =
    sameInput && !solverOverrules && (before.state !== 'failed' || !solver) ? before.suppliedAnswer : null;
  const inputName = received.inputName ?? (received.fields.inputName === '' ? null : before.settings.inputName);
  const content: TestCaseContent = {
    ...before,
    kind: received.fields.kind ?? before.kind,
    input,
    suppliedAnswer: received.answer ?? keptAnswer,
    recipe: sameInput ? before.recipe : null,
    settings: settingsFrom(testStates(app, id), received.fields, { ...before.settings, inputName }),
  };
  if (isSameContent(content, before) && before.state !== 'failed' && before.change !== 'removed') return false;
  editDraft(app, id, mode, { put: [{ testCaseId: before.testCaseId, content, note: received.note }] });
  return true;
}
