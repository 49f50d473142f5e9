// The page of one test case, and the page that removes it.

import type { Difference } from '../../../common/jobs.ts';
import { readingInWords } from '../../../common/table/reading.ts';
import { exactPoints } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { type Excerpt, excerptOf } from '../../domain/problems/excerpt.ts';
import { objectiveOf, type ProblemRules } from '../../domain/problems/model.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { groupNames } from '../../domain/problems/revisions.ts';
import { tableReading } from '../../domain/problems/table-readings.ts';
import { editInWords } from '../../domain/rejudging/describe-draft.ts';
import { rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { answerInDraft, type TestState, testStates } from '../../domain/rejudging/test-states.ts';
import { draftProgress, type ProblemPage, problemPage } from '../rejudging/heading-view.ts';

const MAX_EDITABLE_BYTES = 2 * 2 ** 20;
const MAX_SHOWN_BYTES = 16 * 1024;

export interface Badge {
  tone: string;
  words: string;
}

export const STATE_BADGES: Record<TestState['state'], Badge> = {
  ready: { tone: 'accepted', words: 'Ready' },
  preparing: { tone: 'pending', words: 'Preparing' },
  failed: { tone: 'wrong-answer', words: 'Failed' },
};

/** What the forms that add and edit a test case share. */
export interface TestFields {
  hasTarget: boolean;
  /** Empty if the problem has no groups. */
  groupChoices: string[][];
  answerLabel: string;
}

interface StatusView {
  stage: 'preparing' | 'drafted' | 'live' | 'failed';
  edit: string | null;
  /** What contestants have, and what to do about a failure. */
  summary: string;
  mayRequire: boolean;
  message: string;
  difference: Difference['rows'];
  mayDiscard: boolean;
}

interface EditForm extends TestFields, Pick<TestState, 'kind' | 'settings'> {
  points: string | number;
  isGenerated: boolean;
  /** Null if the input cannot be edited as text. */
  inputText: string | null;
}

export interface TestCaseView extends ProblemPage {
  name: string;
  address: string;
  badge: Badge;
  status: StatusView;
  reading: { term: string; text: string }[];
  files: { label: string; address: string; excerpt: Excerpt | null }[];
  /** Null while the test case is being prepared. */
  form: EditForm | null;
}

export interface RemoveTestView extends ProblemPage {
  name: string;
}

export function testFields(rules: ProblemRules, tests: TestState[]): TestFields {
  const groups = groupNames(tests).map((name) => [name, name]);
  return {
    hasTarget: objectiveOf(rules) !== null,
    groupChoices: groups.length > 0 ? [['', 'None'], ...groups] : [],
    answerLabel: rules.solver ? 'Answer (optional: the solver must then agree)' : 'Answer',
  };
}

function stageOf(
  { state, change, kind, live }: TestState,
  isUnverified: boolean,
): Pick<StatusView, 'stage' | 'summary'> {
  const asItWas = 'Contestants still have the test case as it was.';
  if (state === 'preparing')
    return { stage: state, summary: 'The judge is checking the input and working out the answer.' };
  if (state === 'failed') {
    const summary = live
      ? `${asItWas} Correct it below, or discard the edit.`
      : 'Contestants do not see it. Correct it below, or remove it.';
    return { stage: state, summary };
  }
  if (change) return { stage: 'drafted', summary: live ? asItWas : 'Contestants do not see it yet.' };
  const caveat = isUnverified ? ' Its answer is unverified, as the problem has no solver.' : '';
  return { stage: 'live', summary: `Contestants can download this ${kind} test case.${caveat}` };
}

function statusView(test: TestState, isUnverified: boolean): StatusView {
  return {
    ...stageOf(test, isUnverified),
    edit: test.change && editInWords(test),
    mayRequire: test.kind === 'secret',
    message: test.message,
    difference: test.difference?.rows ?? [],
    mayDiscard: Boolean(test.live && (test.change || test.state === 'failed')),
  };
}

function answerHeading(test: TestState, rules: ProblemRules): string {
  if (test.suppliedAnswer) return 'Supplied answer';
  return rules.solver ? 'Computed answer' : 'Answer';
}

async function editableInput(app: App, { input }: TestState): Promise<string | null> {
  const excerpt = input && input.size <= MAX_EDITABLE_BYTES ? await excerptOf(app, input, MAX_EDITABLE_BYTES) : null;
  return excerpt?.whole ? excerpt.text : null;
}

export async function testCaseView(app: App, problem: Problem, test: TestState): Promise<TestCaseView> {
  const { input, kind, name, settings } = test;
  const rules = rulesInDraft(app, problem.id);
  const answer = answerInDraft(app, rules, test) ?? test.suppliedAnswer;
  const reading = tableReading(app, rules, test, answer);
  const page = problemPage(problem, draftProgress(app, problem));
  const address = `${page.home}/tests/${name}`;
  const form = {
    ...testFields(rules, testStates(app, problem.id)),
    kind,
    settings,
    points: settings.maxScore === null ? 'unbounded' : exactPoints(settings.maxScore),
    isGenerated: Boolean(test.recipe),
  };
  const inputStart = input && (await excerptOf(app, input, MAX_SHOWN_BYTES));
  const answerStart = answer && (await excerptOf(app, answer, MAX_SHOWN_BYTES));
  return {
    ...page,
    title: `${name} · ${problem.title}`,
    name,
    address,
    badge: STATE_BADGES[test.state],
    status: statusView(test, Boolean(answerStart) && !rules.solver),
    reading: reading ? readingInWords(reading) : [],
    files: [
      { label: 'Input', address: `${address}/input`, excerpt: inputStart },
      { label: answerHeading(test, rules), address: `${address}/answer`, excerpt: answerStart },
    ],
    form: test.state === 'preparing' ? null : { ...form, inputText: await editableInput(app, test) },
  };
}

export const removeTestView = (app: App, problem: Problem, { name }: TestState): RemoveTestView => ({
  ...problemPage(problem, draftProgress(app, problem)),
  title: `Remove ${name}`,
  name,
});
