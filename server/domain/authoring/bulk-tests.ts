import { randomBytes } from 'node:crypto';
import type { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr, parse, textLine, wholeNumber } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import type { ProblemRules, TestCaseContent, TestSettings } from '../problems/model.ts';
import type { Problem } from '../problems/problems.ts';
import { testName } from '../problems/test-names.ts';
import { rulesInDraft } from '../rejudging/drafts.ts';
import { addTestCases } from './propose.ts';
import { firstSettings, settingFields, settingsFrom } from './test-settings.ts';

export const pointsField = settingFields.pick({ points: true });

/** The settings of each of many test cases that are added together. */
export const settingsWith = (rules: ProblemRules, { points }: z.output<typeof pointsField>): TestSettings =>
  settingsFrom([], { points }, firstSettings(rules));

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
