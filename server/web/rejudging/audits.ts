import { score } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { classificationOf } from '../../domain/problems/classification.ts';
import { type Problem, statementOf } from '../../domain/problems/problems.ts';
import { draftInWords } from '../../domain/rejudging/describe-draft.ts';
import { openDraft, rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { testStateNamed, testStates } from '../../domain/rejudging/test-states.ts';
import { type AuditAction, type Snapshot, yesOrNo } from '../http/audits.ts';
import { namedProblem } from '../http/named.ts';
import type { AnyCall } from '../http/route.ts';

const onProblem =
  (look: (app: App, problem: Problem, call: AnyCall) => Snapshot) =>
  (call: AnyCall): (() => Snapshot) =>
  () =>
    look(call.app, namedProblem(call), call);

const opaque = (value: unknown): Snapshot[string] => (value ? { opaque: JSON.stringify(value) } : '');

function levelAndTopics(app: App, problem: Problem): Snapshot {
  const { level, topics } = classificationOf(app, problem);
  return { Level: `${level ?? ''}`, Topics: topics.join(', ') };
}

const statement = onProblem((app, problem) => {
  const { text, format, files, attachments } = statementOf(app, problem);
  const names = Object.keys({ ...files, ...attachments }).join(', ');
  return {
    Title: problem.title,
    'Translated titles': Object.values(problem.titles).slice(1).join(', '),
    ...levelAndTopics(app, problem),
    Statement: text,
    'Written in': format,
    Files: names,
    'Their contents': opaque([files, attachments]),
  };
});

const starters = onProblem((app, problem) => {
  const { python = '', javascript = '' } = statementOf(app, problem).starters ?? {};
  return { 'Python starter': python, 'JavaScript starter': javascript };
});

const rules = onProblem((app, { id }) => {
  const { solver, checkers, validators, generator, visualiser, objective, comparison, puzzle } = rulesInDraft(app, id);
  return {
    Solver: opaque(solver),
    Checker: opaque(checkers),
    Validator: opaque(validators),
    Generator: opaque(generator),
    Visualiser: opaque(visualiser),
    'Accepted answers': opaque(puzzle),
    Objective: objective ?? '',
    Compare: comparison.mode,
    Measure: comparison.measure ?? '',
    'Ignore letter case': yesOrNo(comparison.ignoreCase),
    'Ignore spacing': yesOrNo(comparison.ignoreSpacing),
    'Ignore blank lines': yesOrNo(comparison.ignoreBlankLines),
    'Absolute tolerance': `${comparison.absoluteTolerance ?? ''}`,
    'Relative tolerance': `${comparison.relativeTolerance ?? ''}`,
    Masks: comparison.masks.join('\n'),
  };
});

const testCase = onProblem((app, { id }, { param }) => {
  const { kind, settings, input, suppliedAnswer, change } = testStateNamed(app, id, param('test'));
  return {
    Kind: kind,
    Points: settings.maxScore === null ? 'unbounded' : score(settings.maxScore),
    Group: settings.group,
    Target: `${settings.target ?? ''}`,
    'File name': settings.inputName ?? '',
    Input: opaque(input?.hash),
    Answer: opaque(suppliedAnswer?.hash),
    Removed: yesOrNo(change === 'removed'),
  };
});

const testCases = onProblem((app, { id }) => ({
  'The test cases': opaque(
    testStates(app, id).map(({ name, kind, settings, change }) => [name, kind, settings, change === 'removed']),
  ),
}));

const draft = onProblem((app, { id }) => {
  const open = openDraft(app, id);
  return { 'The draft': open ? draftInWords(app, open) : '' };
});

const hold = onProblem((_app, { onHold }) => ({ 'On hold': yesOrNo(onHold) }));

export const problemAudits = {
  create: { words: 'created a problem' },
  createPuzzle: { words: 'created a puzzle' },
  import: { words: 'imported a problem' },
  delete: { words: 'deleted the problem :problem' },
  addToContest: { words: 'added the problem :problem to a contest' },
  verify: { words: 'had the problem :problem verified' },
  changeStatement: { words: 'changed the statement of :problem', subject: statement },
  changeStarters: { words: 'changed the starters of :problem', subject: starters },
  changeRules: { words: 'changed the programs, comparison or accepted answers of :problem', subject: rules },
  classify: { words: 'changed the level or topics of :problem', subject: onProblem(levelAndTopics) },
  addTests: { words: 'added test cases to :problem' },
  editTest: { words: 'edited the test case :test of :problem', subject: testCase },
  undoEdit: { words: 'discarded an edit of the test case :test of :problem', subject: testCase },
  removeTest: { words: 'removed the test case :test of :problem' },
  editTests: { words: 'changed several test cases of :problem', subject: testCases },
  trustAnswer: { words: 'dismissed the warning on the answer to :test of :problem' },
  require: { words: 'changed whether the test case :test of :problem is required of everybody' },
  hold: { words: 'changed the hold on :problem', subject: hold },
  openDraft: { words: 'opened a draft of :problem' },
  judgeAgain: { words: 'had :problem judged again, as a draft', subject: draft },
  overrule: { words: 'let the new solver of :problem overrule its answers, in the draft', subject: draft },
  loadRevision: { words: 'loaded revision :id of :problem as its draft' },
  apply: { words: 'applied the draft of :problem' },
  discard: { words: 'discarded the draft of :problem', subject: draft },
} satisfies Record<string, AuditAction>;
