// A setter tries their problem in the contestants' editor, and gives it starters.

import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { valueOfAssessment } from '../../../common/assessments.ts';
import {
  EDITOR_LANGUAGE_IDS,
  EDITOR_LANGUAGES,
  type RunPlan,
  type ShownVerdict,
  type UploadReply,
} from '../../../common/editor.ts';
import type { Picture } from '../../../common/jobs.ts';
import { parse } from '../../base/fields.ts';
import { notFound } from '../../base/refusal.ts';
import { type TriedOutput, tryOutputs } from '../../domain/judging/trials.ts';
import { statementOf } from '../../domain/problems/problems.ts';
import { findTestCase, isOpenEndedProblem, revisionById } from '../../domain/problems/revisions.ts';
import { saveStarters, starterFields } from '../../domain/problems/starters.ts';
import { feedbackAt } from '../../domain/standings/feedback.ts';
import { editorView, forThisAccount } from '../editor/editor-view.ts';
import { shownVerdict } from '../editor/shown-verdict.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedProblem } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendSharedText } from '../http/send-files.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { statementHtml } from '../http/statement-html.ts';
import { problemAudits } from '../rejudging/audits.ts';
import { draftProgress, problemHome, problemPage } from '../rejudging/heading-view.ts';

const PROBLEM = '/admin/problems/:problem';
const PICTURES_SHOWN = 10;
const PICTURE_TYPES: Record<string, string> = { '.svg': 'image/svg+xml', '.png': 'image/png' };

async function showTrial(call: Call): Promise<void> {
  const { app } = call;
  const problem = namedProblem(call);
  const page = problemPage(problem, draftProgress(app, problem), '/try');
  const { starters = {} } = statementOf(app, problem);
  render(call, 'admin/try', {
    ...page,
    title: `Try it · ${problem.title}`,
    scripts: ['editor'],
    styles: ['editor'],
    statement: (await statementHtml(call, problem, page.home)).html,
    editor: editorView(call, page.home, problem, null),
    starters: EDITOR_LANGUAGE_IDS.map((id) => ({ name: id, label: EDITOR_LANGUAGES[id].name, value: starters[id] })),
  });
}

function trialPlan(call: Call): RunPlan {
  const problem = namedProblem(call);
  const home = problemHome(problem);
  return {
    tests: revisionById(call.app, problem.revisionId).testSet.map(({ name, kind, input }) => ({
      name,
      isSample: kind === 'sample',
      inputAddress: `${home}/editor/inputs/${name}`,
      inputSize: input.size,
      whyLeftOut: null,
    })),
    uploadAddress: forThisAccount(call, `${home}/editor/outputs`),
    whyClosed: null,
    whySecretsWait: null,
    attempt: null,
    costOfPartial: null,
  };
}

/** A test case's own page has the input as it is in the draft. A trial is judged by the one that counts. */
function sendLiveInput(call: Call): Promise<void> {
  const revision = revisionById(call.app, namedProblem(call).revisionId);
  const { name, input } = findTestCase(revision, call.param('test')) ?? notFound('test case');
  return sendSharedText(call, input, `${name}.in`);
}

/** A trial is recorded nowhere, so its picture has no address of its own. */
export async function asDataAddress({ app }: Call, { hash, name }: Picture): Promise<string> {
  const content = await readFile(await app.blobs.locate(hash), 'base64');
  return `data:${PICTURE_TYPES[extname(name)] ?? 'image/jpeg'};base64,${content}`;
}

async function verdictOnTrial(
  call: Call,
  { testCase, result }: TriedOutput,
  withPicture: boolean,
): Promise<ShownVerdict> {
  const { picture = null, verdict } = result;
  const output = {
    ...feedbackAt('diff', { ...result, picture }),
    name: testCase.name,
    verdict,
    value: valueOfAssessment(result),
    isWithheld: false,
    isOpenEnded: isOpenEndedProblem(revisionById(call.app, namedProblem(call).revisionId)),
  };
  return shownVerdict(call, output, picture && withPicture ? await asDataAddress(call, picture) : null);
}

async function judgeOutputs(call: Call): Promise<void> {
  const tried = await tryOutputs(call.app, call.param('problem'), staffUpload(call));
  const verdicts = await Promise.all(tried.map((one, index) => verdictOnTrial(call, one, index < PICTURES_SHOWN)));
  call.response.json({ message: 'The outputs are judged, and recorded nowhere.', verdicts } satisfies UploadReply);
}

export const trialPages: Route[] = [
  { method: 'get', path: `${PROBLEM}/try`, access: 'problem-owner', handle: showTrial },
  {
    method: 'get',
    path: `${PROBLEM}/editor/plan`,
    access: 'problem-owner',
    handle: (call) => void call.response.json(trialPlan(call)),
  },
  { method: 'get', path: `${PROBLEM}/editor/inputs/:test`, access: 'problem-owner', handle: sendLiveInput },
  { method: 'post', path: `${PROBLEM}/editor/outputs`, access: 'problem-owner', handle: judgeOutputs },
  adminForm(`${PROBLEM}/try/starters`, 'problem-owner', problemAudits.changeStarters, (call) => {
    saveStarters(call.app, namedProblem(call), parse(starterFields, call.request.body));
    return 'The starters are saved. Code that contestants have typed stays as it is.';
  }),
];
