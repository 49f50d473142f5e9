import { MEASURES } from '../../../common/table/measures.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import { countsOf } from '../../domain/contests/contests.ts';
import { lateStepsLeft, ownDueTime, shareAt } from '../../domain/contests/window.ts';
import { objectiveOf } from '../../domain/problems/model.ts';
import { isOpenEndedProblem, secretTestCases } from '../../domain/problems/revisions.ts';
import { adjustmentsAt, adjustmentsOf } from '../../domain/standings/adjustments.ts';
import { isPlainSum } from '../../domain/standings/grouped-score.ts';
import { hides, maskFor, withholdsFromOwner } from '../../domain/standings/mask.ts';
import { fieldFor } from '../../domain/standings/own-results.ts';
import { listSubmissions } from '../../domain/standings/read-submissions.ts';
import { countsInWords } from '../../domain/standings/rule-notes.ts';
import { rulePlayed } from '../../domain/standings/rules.ts';
import { testSetFacts } from '../../domain/standings/test-set-facts.ts';
import { submissionBarrier } from '../../domain/submissions/admission.ts';
import { inputsOwed, openWithInputs, whyWaiting } from '../../domain/submissions/give-inputs.ts';
import { MAX_SOURCE_BYTES } from '../../domain/submissions/source-file.ts';
import { twinsIn } from '../../domain/submissions/twins.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { wantedProblem } from '../http/named.ts';
import { pageOf } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { statementHtml } from '../http/statement-html.ts';
import { ownProgress } from './own-progress.ts';
import { sendAllInputs, sendAnswer, sendInput, sendStatementFile } from './send-inputs.ts';
import { hasShortAnswers } from './short-answers.ts';
import { valueCharts, withLatestFeedback } from './shown-tests.ts';

const PROBLEM = '/contests/:contest/problems/:problem';
const RECENT_SUBMISSIONS = 5;
const TESTS_ON_A_PAGE = 200;
/** The others are known by their initials. */
const MEASURE_WORDS: Record<string, Text> = { accuracy: say('Accuracy'), 'log-loss': say('Log loss') };

export const problemAddress = ({ param }: Call): string => `/contests/${param('contest')}/problems/${param('problem')}`;

async function showProblem(call: Call): Promise<void> {
  const { app } = call;
  const opened = await openWithInputs(call.app, wantedProblem(call));
  const owed = inputsOwed(app, opened);
  const { contest, contestant, problem, viewer, contestantId, problemId } = opened;
  const address = problemAddress(call);
  const rule = rulePlayed(app, contest, [problem]);
  const statement = (await statementHtml(call, problem, address)).html;
  const field = await fieldFor(app, contest, call.user, [problem], 'if-ready');
  const { own, tests, attempt, pace } = await ownProgress(app, opened, field);
  const page = pageOf(call.request, tests, TESTS_ON_A_PAGE);
  const shown = { ...page, items: withLatestFeedback(app, opened, page.items) };
  const { rules } = opened.revision;
  const isWithheld = withholdsFromOwner(app, contest, problemId);
  const groups = rule.combinesGroups ? rules.groups : [];
  const counts = countsOf(contest, problem);
  const sendsTogether =
    (contest.wholeSubmissions || counts === 'chosen') && secretTestCases(opened.revision).length > 1;
  const isFrozen = hides(maskFor(contest, 'public'), app.clock());
  render(call, 'contestant/problem', {
    title: `${problem.label}. ${problem.title}`,
    scripts: ['upload'],
    frame: contestFrame(call, contest, contestant),
    contest,
    rule,
    problem,
    address,
    statement,
    tests,
    shown,
    goal: joined([
      countsInWords(contest, problem),
      sendsTogether && counts === 'chosen' && say('A submission counts as a whole, so send all its outputs together.'),
      rule.words.goal,
      rule.acrossField &&
        field &&
        isFrozen &&
        say('The scoreboard is frozen, so your points go by others’ results from before that.'),
    ]),
    sendsTogether,
    counts,
    isWithheld,
    due: ownDueTime(contest, contestant, problem),
    share: shareAt(contest, opened.window, app.clock()),
    lateSteps: lateStepsLeft(contest, opened.window, app.clock()),
    isRelative: rule.acrossField !== undefined,
    isMisranked: objectiveOf(rules) !== null && rule.warnings(testSetFacts(app, problem, contest)).length > 0,
    pace,
    isTyped: await hasShortAnswers(app, opened.revision),
    isOpenEnded: isOpenEndedProblem(opened.revision),
    objective: objectiveOf(rules),
    measure:
      rules.comparison.measure && (MEASURE_WORDS[rules.comparison.measure] ?? MEASURES[rules.comparison.measure].name),
    showsBest: field !== null && rule.scoresTestCases && !isWithheld,
    gain: own.gain,
    subtotals: [...own.subtotals]
      .filter(([group]) => group)
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true })),
    charts: valueCharts(shown.items),
    attempt,
    waiting: owed.length > 0 ? whyWaiting(app, opened, owed).words : null,
    changesAt: pace.pause?.until,
    busy: owed.length > 0,
    sourceBytes: MAX_SOURCE_BYTES,
    site: `${call.request.protocol}://${call.request.host}`,
    sameAs: (id: number): string =>
      twinsIn(opened.revision)
        .get(id)
        ?.find((twin) => twin.testCaseId !== id)?.name ?? '',
    scoredTogether: groups.filter((group) => !isPlainSum(group)),
    exact: rules.comparison.mode === 'exact',
    badge: own.badge,
    adjustments: adjustmentsAt(adjustmentsOf(app, contest, contestantId, viewer), problemId),
    barrier: submissionBarrier(app, opened, app.clock()),
    recent: listSubmissions(app, () => viewer, { contestantId, problemId }, RECENT_SUBMISSIONS, 0),
  });
}

export const problemPages: Route[] = [
  { method: 'get', path: PROBLEM, access: 'user', handle: showProblem },
  // An attempt's timer may be running.
  { method: 'get', path: `${PROBLEM}/inputs.zip`, access: 'user', priority: 'first', handle: sendAllInputs },
  { method: 'get', path: `${PROBLEM}/tests/:test/input`, access: 'user', priority: 'first', handle: sendInput },
  { method: 'get', path: `${PROBLEM}/tests/:test/answer`, access: 'user', handle: sendAnswer },
  { method: 'get', path: `${PROBLEM}/files/:name`, access: 'user', handle: sendStatementFile },
];
