// Try an output: its verdict, value and picture, and all that the checker printed.

import { z } from 'zod';
import { toldInFull, valueOfAssessment } from '../../../common/assessments.ts';
import { CHECKER_KINDS } from '../../../common/checker-kinds.ts';
import { CHECKER_PROTOCOLS, type Transcript } from '../../../common/jobs.ts';
import { isOpenEnded } from '../../../common/values.ts';
import { isValid, shownPoints, VERDICTS } from '../../../common/verdict.ts';
import { type Trial, trialFields, tryOutput } from '../../domain/authoring/try-output.ts';
import { type Feedback, feedbackAt } from '../../domain/standings/feedback.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { namedProblem } from '../http/named.ts';
import { render } from '../http/render.ts';
import { text } from '../http/replies.ts';
import type { Call, Route } from '../http/route.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { draftProgress, problemPage } from '../rejudging/heading-view.ts';
import { tryOutputForm } from '../rejudging/try-output-form.ts';
import { asDataAddress } from './trial-pages.ts';

const TRY_OUTPUT = '/problems/:problem/try-output';

interface TrialView {
  heading: string;
  output: Feedback & Pick<Trial['result'], 'verdict'> & { name: string; isOpenEnded: boolean; isWithheld: false };
  measured: string | null;
  pictureAddress: string | null;
  visualiserFault: string | null;
  suggestion: string | null;
  transcripts: Transcript[];
}

function measuredIn({ criteria, result }: Trial): string | null {
  if (!isValid(result.verdict)) return null;
  if (!isOpenEnded(criteria)) return `Points: ${shownPoints(result.score)} of ${shownPoints(criteria.maxScore ?? 0)}`;
  return `Value: ${valueOfAssessment(result)}${result.final ? `. Final value: ${result.final.value}` : ''}`;
}

async function trialView(call: Call, trial: Trial): Promise<TrialView> {
  const { test, by, criteria, result } = trial;
  const { picture = null, verdict, visualiserFault = null } = result;
  const { transcripts = [], suggested = null } = result.trial ?? {};
  return {
    heading: by === 'draft' ? `Your output for ${test}, judged by the draft` : `Your output for ${test}`,
    output: {
      ...feedbackAt('diff', { ...result, picture, message: verdict === 'judge-error' ? [] : result.message }),
      verdict,
      name: test,
      isOpenEnded: isOpenEnded(criteria),
      isWithheld: false,
    },
    measured: measuredIn(trial),
    pictureAddress: picture && (await asDataAddress(call, picture)),
    visualiserFault,
    suggestion: suggested && CHECKER_KINDS[suggested],
    transcripts,
  };
}

async function showTrial(call: Call, trial: Trial | null): Promise<void> {
  const { app } = call;
  const shown = trial && (await trialView(call, trial));
  const problem = namedProblem(call);
  render(call, 'admin/try-output', {
    ...problemPage(problem, draftProgress(app, problem), '/try'),
    title: `Try an output · ${problem.title}`,
    // A refresh would fetch the page without its result.
    busy: false,
    trial: shown,
    form: tryOutputForm(app, problem, trial?.by ?? 'live', trial?.test),
  });
}

const tried = (call: Call): Promise<Trial> => tryOutput(call.app, call.param('problem'), staffUpload(call));

export const tryOutputPages: Route[] = [
  { method: 'get', path: `/admin${TRY_OUTPUT}`, access: 'problem-owner', handle: (call) => showTrial(call, null) },
  {
    method: 'post',
    path: `/admin${TRY_OUTPUT}`,
    access: 'problem-owner',
    repeatable: true,
    handle: async (call) => showTrial(call, await tried(call)),
  },
];

export const tryOutputApi: ApiRoute = endpoint({
  method: 'post',
  path: TRY_OUTPUT,
  access: 'problem-owner',
  name: 'tryOutput',
  summary: 'Judge an output, and record nothing',
  body: trialFields,
  files: { output: 'one' },
  reply: z.object({
    verdict: z.enum(VERDICTS),
    score: z.number(),
    value: z.number().nullable(),
    finalValue: z.number().nullable(),
    message: text,
    runs: z.array(z.object({ command: text, ending: text, printed: z.record(text, text) })).describe('Of the checker.'),
    suggestedProtocol: z.enum(CHECKER_PROTOCOLS).nullable(),
  }),
  async handle(call) {
    const { result } = await tried(call);
    return {
      verdict: result.verdict,
      score: shownPoints(result.score),
      value: isValid(result.verdict) ? valueOfAssessment(result) : null,
      finalValue: result.final?.value ?? null,
      message: toldInFull(result),
      runs: result.trial?.transcripts ?? [],
      suggestedProtocol: result.trial?.suggested ?? null,
    };
  },
});
