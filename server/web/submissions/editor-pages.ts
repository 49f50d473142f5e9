// What the editor asks of the judge around an upload: what may be run and sent, and then the verdicts.

import type { PlannedTest, RunPlan } from '../../../common/editor.ts';
import { duration } from '../../../common/format.ts';
import { isValid } from '../../../common/verdict.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { ShownOutput } from '../../domain/standings/read-outputs.ts';
import type { AttemptState } from '../../domain/submissions/attempt-state.ts';
import { costOfPartialUpload } from '../../domain/submissions/partial-upload.ts';
import { openEditor } from '../../domain/submissions/saved-code.ts';
import { openOnceJudged } from '../../domain/submissions/wait-for-verdict.ts';
import { forThisAccount } from '../editor/editor-view.ts';
import { shownVerdict } from '../editor/shown-verdict.ts';
import { refuseAnothersForm } from '../http/forms/stamp.ts';
import { worded } from '../http/languages.ts';
import { namedId, wantedProblem } from '../http/named.ts';
import type { Call, Route } from '../http/route.ts';
import { problemAddress } from './problem-pages.ts';
import { type ProblemState, problemState } from './problem-state.ts';

/** After this the editor goes on without the verdicts, so that a slow queue cannot keep an upload past its deadline. */
const VERDICT_WAIT_MS = 15_000;

function whyNoAttempt(attempt: AttemptState | null): Text | null {
  if (!attempt || attempt.status === 'open') return null;
  if (attempt.isDone) return say('You have solved this problem already.');
  return attempt.barrier?.words ?? null;
}

/** A wait for a verdict is soon over, so the editor sits it out when it uploads. */
function whyPaused({ pace: { pause } }: ProblemState, now: number): Text | null {
  if (!pause?.until) return null;
  return joined([pause.why, say('Try again in {duration}.', { duration: duration(pause.until - now + 999) })]);
}

function attemptQuestion({ rules, left }: AttemptState): Text {
  return joined([
    say('The secret inputs come with an attempt, which starts a timer of {duration}.', {
      duration: duration(1000 * rules.seconds),
    }),
    left !== null && say('You have {attempts, plural, one {# attempt} other {# attempts}} left.', { attempts: left }),
  ]);
}

async function runPlan(call: Call): Promise<RunPlan> {
  const { app, request } = call;
  const address = problemAddress(call);
  const state = await problemState(app, openEditor(app, wantedProblem(call)), address);
  const { attempt, barrier, opened } = state;
  const inWords = (words: Text | null | undefined): string | null => (words ? worded(request, words) : null);
  const now = app.clock();
  const whySecretsWait = whyNoAttempt(attempt) ?? whyPaused(state, now);
  const mayStart = attempt && attempt.status !== 'open' && !barrier && !whySecretsWait;
  const tests = state.tests.map(
    ({ name, kind, inputSize, remaining }): PlannedTest => ({
      name,
      isSample: kind === 'sample',
      inputAddress: `${address}/tests/${name}/input`,
      inputSize,
      whyLeftOut: inWords(remaining === 0 ? say('You have sent all the outputs allowed for this test case.') : null),
    }),
  );
  return {
    tests,
    uploadAddress: `${forThisAccount(call, `${address}/submissions`)}&printed`,
    whyClosed: inWords(barrier?.words),
    whySecretsWait: inWords(whySecretsWait),
    attempt: mayStart
      ? { address: forThisAccount(call, `${address}/attempts`), question: worded(request, attemptQuestion(attempt)) }
      : null,
    costOfPartial: inWords(costOfPartialUpload(opened, now)),
  };
}

async function sendVerdicts(call: Call): Promise<void> {
  const { app, response, user } = call;
  const { submission, outputs } = await openOnceJudged(app, user, namedId(call), VERDICT_WAIT_MS, response);
  const pictures = `/submissions/${submission.id}/pictures`;
  const pictureOf = ({ name, picture, verdict }: ShownOutput): string | null =>
    picture || (submission.isDrawing && isValid(verdict)) ? `${pictures}/${name}` : null;
  response.json(outputs.map((output) => shownVerdict(call, output, pictureOf(output))));
}

export const editorPages: Route[] = [
  {
    method: 'get',
    path: '/contests/:contest/problems/:problem/editor/plan',
    access: 'user',
    // It is the first step of an upload.
    priority: 'first',
    async handle(call) {
      refuseAnothersForm(call);
      call.response.json(await runPlan(call));
    },
  },
  { method: 'get', path: '/submissions/:id/verdicts', access: 'user', handle: sendVerdicts },
];
