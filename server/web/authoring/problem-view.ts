// The list of problems, and a problem's own page with its test cases.

import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { Objective } from '../../../common/values.ts';
import { points, score, value } from '../../../common/words/quantities.ts';
import type { Text } from '../../../common/words/say.ts';
import { leftOutOfExport } from '../../domain/authoring/problem-content.ts';
import { type Checkup, checkupOf } from '../../domain/problems/checkups.ts';
import { needsNoAnswer, objectiveOf, type ProblemRules, type TestSettings } from '../../domain/problems/model.ts';
import { partsOf } from '../../domain/problems/parts.ts';
import {
  type ListedProblem,
  listProblems,
  originOf,
  type Problem,
  problemNamed,
  topicsOfEditable,
} from '../../domain/problems/problems.ts';
import { groupNames } from '../../domain/problems/revisions.ts';
import { editInWords } from '../../domain/rejudging/describe-draft.ts';
import { rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { suspicionsOf } from '../../domain/rejudging/suspicions.ts';
import { answerInDraft, type TestState, testStates } from '../../domain/rejudging/test-states.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import { type Paged, paged, pageOf } from '../http/paging.ts';
import { classificationInWords, filterControls, filterIn } from '../http/problem-filter.ts';
import type { Call } from '../http/route.ts';
import { statementHtml } from '../http/statement-html.ts';
import { draftProgress, type ProblemPage, problemHome, problemPage } from '../rejudging/heading-view.ts';
import { type SuspicionView, suspicionView } from '../rejudging/suspicion-view.ts';
import { type TryOutputForm, tryOutputForm } from '../rejudging/try-output-form.ts';
import { type ContestsView, contestsView } from './contests-view.ts';
import { type Badge, STATE_BADGES, type TestFields, testFields } from './test-case-view.ts';

const MAX_FIGURES_NAMED = 10;

/** The choice that leaves test cases in their groups. No group can have this name. */
export const SAME_GROUP = '/';

export interface ProblemsView {
  title: string;
  busy: boolean;
  problems: Paged<ListedProblem & { hasFaultyProgram: boolean; about: string }>;
  filterControls: LabelledControl[];
}

interface Worth {
  amount: Text;
  notes: Text[];
}

interface TestRow extends Pick<TestState, 'name' | 'kind' | 'message' | 'input'> {
  address: string;
  /** Null for a sample. */
  worth: Worth | null;
  badge: Badge;
  edit: string | null;
  answer: BlobRef | null;
}

interface TestsView extends Paged<TestRow> {
  total: number;
  worthHeading: string;
  areAnswersVerified: boolean;
  /** Empty if the problem has no groups. */
  groupChoices: string[][];
  mayStartDraft: boolean;
  mayRetry: boolean;
  mayUndo: boolean;
}

export interface ProblemView extends ProblemPage {
  checkup: Checkup;
  notices: {
    suspicions: SuspicionView[];
    parts: { slug: string; punctuation: string }[];
    missingFigures: { subject: string; names: string } | null;
    fileNotes: string[];
  };
  contests: ContestsView;
  /** Set in a puzzle, whose page has its answers in place of test cases. */
  puzzle: ProblemRules['puzzle'];
  tests: TestsView;
  newTest: TestFields & { advice: string; pointsHint: string };
  hasGenerator: boolean;
  tryOutput: TryOutputForm | null;
  /** What an export would leave out. */
  leftOut: string;
}

export function problemsView({ app, request, user }: Call): ProblemsView {
  const filter = filterIn(request);
  const page = paged(request, (...range) => listProblems(app, user, filter, ...range));
  const items = page.items.map((problem) => ({
    ...problem,
    about: classificationInWords(problem),
    hasFaultyProgram: checkupOf(app, problem.id, problem.revisionId).warnings.length > 0,
  }));
  return {
    title: 'Problems',
    busy: items.some(({ preparing }) => preparing),
    problems: { ...page, items },
    filterControls: filterControls(filter, topicsOfEditable(app, user)),
  };
}

/** A secret test case's points or, in an optimisation problem, its target. */
export function worthOf(
  { group, maxScore, target }: Pick<TestSettings, 'group' | 'maxScore' | 'target'>,
  objective: Objective | null,
): Worth {
  const notes = group ? [`group ${group}`] : [];
  if (!objective) return { amount: maxScore === null ? 'unbounded' : score(maxScore), notes };
  if (target === null) return { amount: 'none', notes };
  if (objective === 'max') return { amount: value(target), notes };
  return { amount: value(target), notes: [maxScore === null ? '100 points' : points(maxScore), ...notes] };
}

function testsView(
  { app, request }: Call,
  home: string,
  rules: ProblemRules,
  tests: TestState[],
  hasKeptDraft: boolean,
): TestsView {
  const objective = objectiveOf(rules);
  const groups = groupNames(tests).map((name) => [name, name]);
  const page = pageOf(request, tests);
  return {
    ...page,
    items: page.items.map((test) => ({
      ...test,
      address: `${home}/tests/${test.name}`,
      worth: test.kind === 'secret' ? worthOf(test.settings, objective) : null,
      badge: STATE_BADGES[test.state],
      edit: test.change && hasKeptDraft ? editInWords(test) : null,
      answer: answerInDraft(app, rules, test),
    })),
    total: tests.length,
    worthHeading: objective ? 'Target' : 'Points',
    areAnswersVerified: Boolean(rules.solver),
    groupChoices: groups.length > 0 ? [[SAME_GROUP, 'Where they are'], ['', 'No group'], ...groups] : [],
    mayStartDraft: tests.length > 0 && !hasKeptDraft,
    mayRetry: tests.some(({ state }) => state === 'failed'),
    mayUndo: hasKeptDraft,
  };
}

function answerAdvice(rules: ProblemRules): string {
  if (rules.solver) return 'The input is all it takes: the judge checks it and works out the answer.';
  if (needsNoAnswer(rules)) return 'The checker judges outputs, so an answer is needed only if it reads one.';
  return 'This problem has no solver, so give the answer too.';
}

function missingFiguresView(names: string[]): ProblemView['notices']['missingFigures'] {
  if (names.length === 0) return null;
  const subject = names.length === 1 ? 'a figure that has' : `${names.length} figures that have`;
  return { subject, names: names.slice(0, MAX_FIGURES_NAMED).join(', ') };
}

export async function problemView(call: Call, named: Problem): Promise<ProblemView> {
  const { app } = call;
  const suspicions = await suspicionsOf(app, named);
  const { missingFigures } = await statementHtml(call, named, problemHome(named));
  // The problem is read again, as a draft may have been applied during those waits.
  const problem = problemNamed(app, named.slug);
  const tests = testStates(app, problem.id);
  const rules = rulesInDraft(app, problem.id);
  const draft = draftProgress(app, problem);
  const page = problemPage(problem, draft);
  const checkup = checkupOf(app, problem.id, problem.revisionId);
  return {
    ...page,
    title: problem.title,
    busy: checkup.checking || page.busy,
    checkup,
    notices: {
      suspicions: suspicions.map((suspicion) => suspicionView(call, problem, suspicion)),
      parts: partsOf(app, problem).map(({ slug }, index, all) => ({
        slug,
        punctuation: index < all.length - 1 ? ',' : '.',
      })),
      missingFigures: missingFiguresView(missingFigures),
      fileNotes: originOf(app, problem).notes,
    },
    contests: contestsView(call, problem),
    puzzle: rules.puzzle,
    tests: testsView(call, page.home, rules, tests, Boolean(draft?.isKept)),
    newTest: {
      ...testFields(rules, tests),
      advice: answerAdvice(rules),
      pointsHint: objectiveOf(rules)
        ? 'Only for a minimised test case with a target, in a points contest: 100 if left empty.'
        : 'For points contests: 1 if left empty, or as its group.',
    },
    hasGenerator: Boolean(rules.generator),
    tryOutput: tryOutputForm(app, problem, 'live'),
    leftOut: leftOutOfExport(app, problem.id),
  };
}
