import { randomBytes } from 'node:crypto';
import type { z } from 'zod';
import { count } from '../../../common/format.ts';
import { isClutter } from '../../../common/match-names.ts';
import type { App } from '../../base/app.ts';
import { blankOr, parse, textLine, wholeNumber } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { archiveKind, unzip } from '../../base/uploads/archives.ts';
import { Allowance, type StagedFile, Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { ProblemRules, TestCaseContent, TestSettings } from '../problems/model.ts';
import type { Problem } from '../problems/problems.ts';
import { testName } from '../problems/test-names.ts';
import { rulesInDraft } from '../rejudging/drafts.ts';
import { keepAnswerFile, keepInput } from './admin-text.ts';
import { isPaperwork, pairUp } from './pair-test-files.ts';
import { addTestCases } from './propose.ts';
import { firstSettings, settingFields, settingsFrom } from './test-settings.ts';

const pointsField = settingFields.pick({ points: true });

const settingsWith = (rules: ProblemRules, { points }: z.output<typeof pointsField>): TestSettings =>
  settingsFrom([], { points }, firstSettings(rules));

/** Adds them all or none, and returns what to tell the admin. */
export function receiveTestArchive(app: App, problem: Problem, upload: Upload): Promise<string> {
  const { inputBytes, packageBytes, packageFiles } = app.settings.limits;
  const rules = rulesInDraft(app, problem.id);
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, { fileBytes: packageBytes, totalBytes: packageBytes, files: 1 });
    const [zip] = sent.files;
    const settings = settingsWith(rules, parse(pointsField, sent.fields));
    if (!zip || archiveKind(zip) !== 'zip')
      throw invalid('Choose a zip of inputs, with answers if you have them.').at('archive');
    const allowance = new Allowance({ fileBytes: inputBytes, totalBytes: packageBytes, files: packageFiles });
    const files = await unzip(zip, staging, allowance, (path) => !isClutter(path) && !isPaperwork(path));

    const tests: { content: TestCaseContent; note: string }[] = [];
    const doubts = { input: '', answer: '' };
    for (const [name, pair] of pairUp(files)) {
      const { inputName = null } = pair;
      const input = await keepInput(staging, pair.input as StagedFile, inputName !== null);
      const answer = pair.answer && (await keepAnswerFile(staging, pair.answer, rules));
      doubts.input ||= input.doubt;
      doubts.answer ||= answer?.doubt ?? '';
      const content = { name, kind: pair.kind, input: input.blob, suppliedAnswer: answer?.blob ?? null };
      tests.push({
        content: { ...content, recipe: null, settings: { ...settings, inputName } },
        note: `${input.note} ${answer?.note ?? ''}`.trim(),
      });
    }
    addTestCases(app, problem.id, 'single', tests);
    const samples = tests.filter(({ content }) => content.kind === 'sample').length;
    const shown = samples > 0 ? `, with ${count(samples, 'sample')} whose answers contestants see` : '';
    return `Added ${count(tests.length, 'test case')}${shown}. ${doubts.input} ${doubts.answer}`.trim();
  });
}

const words = textLine(1000).transform((text) => text.split(/\s+/).filter(Boolean));

const generateFields = pointsField.extend({
  prefix: testName,
  count: wholeNumber(1, 500).default(1),
  arguments: words.default([]),
  personalArguments: blankOr(words),
});

/** Each test case gets a random seed of its own. Returns how many were added. */
export function generateTests(app: App, problem: Problem, fields: unknown): number {
  const rules = rulesInDraft(app, problem.id);
  if (!rules.generator) throw invalid('This problem has no generator. Add one first.');
  const { prefix, count, personalArguments = null, ...given } = parse(generateFields, fields);
  const tests = Array.from({ length: count }, (_, index) => {
    const recipe = { seed: String(randomBytes(4).readUInt32BE() >>> 1), arguments: given.arguments, personalArguments };
    const name = count === 1 ? prefix : `${prefix}-${index + 1}`;
    const content: TestCaseContent = {
      name,
      kind: 'secret',
      input: null,
      suppliedAnswer: null,
      recipe,
      settings: settingsWith(rules, given),
    };
    return { content, note: '' };
  });
  addTestCases(app, problem.id, 'single', tests);
  return count;
}
