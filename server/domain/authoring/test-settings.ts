import { z } from 'zod';
import { HIGHEST_VALUE } from '../../../common/values.ts';
import { scaledScore } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { blankOr, checkbox, manyFromForm } from '../../base/fields.ts';
import { invalid, notFound } from '../../base/refusal.ts';
import {
  defaultTestSettings,
  objectiveOf,
  type ProblemRules,
  type TestCaseContent,
  type TestSettings,
} from '../problems/model.ts';
import type { DraftMode } from '../rejudging/drafts.ts';
import { editDraft } from '../rejudging/edit-draft.ts';
import { isSameContent, type TestState, testStates } from '../rejudging/test-states.ts';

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

const TARGET_RULE = 'Use a number from -1e18 to 1e18, or leave it empty.';

/** If the field is omitted, the target stays. If it is empty, the target is removed. */
export const targetField = z
  .preprocess(
    (typed) => (String(typed).trim() === '' ? null : Number(typed)),
    z.number(TARGET_RULE).min(-HIGHEST_VALUE, TARGET_RULE).max(HIGHEST_VALUE, TARGET_RULE).nullable(),
  )
  .optional();

/** A new test case of an optimisation problem has no highest score, unless it is given one. */
export const firstSettings = (rules: ProblemRules): TestSettings =>
  objectiveOf(rules) ? { ...defaultTestSettings, maxScore: null } : defaultTestSettings;

export const settingFields = z.object({
  kind: blankOr(z.enum(['sample', 'secret'], 'Use sample or secret.')),
  points: blankOr(points),
  group: z.string().max(200).optional(),
});

/** A test case that joins a group takes the settings of the group's others. */
export function settingsFrom(
  tests: readonly TestCaseContent[],
  fields: Partial<z.output<typeof settingFields>> & { target?: number | null | undefined },
  before: TestSettings,
  isNew = false,
): TestSettings {
  const { group = before.group, target = before.target } = fields;
  const settings =
    group === before.group && !isNew ? before : settingsOfGroup(tests, group, isNew ? before : defaultTestSettings);
  return {
    ...settings,
    inputName: before.inputName,
    target,
    maxScore: fields.points === undefined ? settings.maxScore : fields.points,
  };
}

function settingsOfGroup(tests: readonly TestCaseContent[], group: string, plain: TestSettings): TestSettings {
  const sibling = tests.find(({ kind, settings }) => kind === 'secret' && settings.group === group)?.settings;
  if (group && !sibling) throw invalid(`The problem has no group called ${group}.`).at('group');
  return sibling ? { ...sibling, maxScore: group ? sibling.maxScore : plain.maxScore } : plain;
}

export const selectionFields = settingFields.extend({
  tests: manyFromForm,
  all: checkbox,
  action: z.enum(['set', 'remove', 'retry', 'undo']).default('set'),
});

/** Does one thing to many test cases, and returns how many. */
export function editSelection(
  app: App,
  problemId: number,
  mode: DraftMode,
  fields: z.output<typeof selectionFields>,
): number {
  const tests = testStates(app, problemId);
  const byName = new Map(tests.map((test) => [test.name.toLowerCase(), test]));
  const named = (name: string): TestState =>
    byName.get(name.toLowerCase()) ?? notFound(`test case called ${name.slice(0, 100)}`);
  const chosen = fields.all ? tests : [...new Set(fields.tests.map(named))];
  if (chosen.length === 0) throw invalid('Tick the test cases first.');
  const ids = chosen.map(({ testCaseId }) => testCaseId);
  if (fields.action === 'remove' || fields.action === 'undo') {
    editDraft(app, problemId, mode, { [fields.action]: ids });
    return ids.length;
  }
  const siblings = tests.filter(({ kind, settings }) => kind === 'secret' && settings.group === fields.group);
  const changed = (test: TestState): TestCaseContent | null => {
    // A failed edit is tried again only if the setter asks for it.
    const base = test.state === 'failed' && !test.inDraft ? test.live : test;
    if (!base || test.change === 'removed') return null;
    const content = {
      ...base,
      kind: fields.kind ?? base.kind,
      settings: settingsFrom(siblings, fields, base.settings),
    };
    return isSameContent(base, content) ? null : content;
  };
  const put = chosen.flatMap((test) => {
    const content = fields.action === 'set' ? changed(test) : test.state === 'failed' && test;
    return content ? { testCaseId: test.testCaseId, content, note: '' } : [];
  });
  if (put.length > 0) editDraft(app, problemId, mode, { put });
  return put.length;
}
