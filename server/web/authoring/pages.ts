import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { parse } from '../../base/fields.ts';
import { staffAsker } from '../../base/parsing/run-parser.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { may, mayEdit } from '../../domain/accounts/permissions.ts';
import { generateTests } from '../../domain/authoring/bulk-tests.ts';
import { deleteProblem } from '../../domain/authoring/delete-problem.ts';
import {
  receiveNewProblem,
  receiveNewPuzzle,
  receiveRules,
  receiveStatement,
} from '../../domain/authoring/receive-problem.ts';
import { emptyStatement, statementText } from '../../domain/authoring/statement-form.ts';
import { startVerification } from '../../domain/authoring/verification.ts';
import { contestNamed } from '../../domain/contests/contests.ts';
import { schedulingWarnings } from '../../domain/contests/warnings.ts';
import { addProblem } from '../../domain/formats/set-up-contest.ts';
import { findProblem, statementOf } from '../../domain/problems/problems.ts';
import { renderText } from '../../domain/problems/shown-statement.ts';
import { openDraft, rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { addAuditDetails } from '../http/audits.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedProblem } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { problemAudits } from '../rejudging/audits.ts';
import { problemHome } from '../rejudging/heading-view.ts';
import { sendPackage } from './export-problem.ts';
import { importPages } from './import-pages.ts';
import { templateRoute } from './program-templates.ts';
import { rulesView } from './rules-view.ts';
import { newProblemView, newPuzzleView, statementView } from './statement-view.ts';
import { testZipPages } from './test-zip-pages.ts';
import { trialPages } from './trial-pages.ts';
import { tryOutputPages } from './try-output-routes.ts';
import { verifyView } from './verify-view.ts';

const PROBLEM = '/admin/problems/:problem';

/** A draft may apply itself before the next page is shown, so what is said of an open one must hold afterwards too. */
function changeInWords(draft: ReturnType<typeof openDraft>): string {
  if (!draft) return 'The change is saved, and counts now. It changed no result.';
  return draft.mode === 'kept'
    ? 'The change is in the draft. Nothing counts until you apply it.'
    : 'The change is saved. If it changes no result, it takes effect by itself. Otherwise it waits here for you to apply it.';
}

const showNewProblem = (call: Call): void => render(call, 'admin/new-problem', newProblemView(call));

const showNewPuzzle = (call: Call): void => render(call, 'admin/new-puzzle', newPuzzleView(call));

const showStatement = async (call: Call): Promise<void> =>
  render(call, 'admin/statement', await statementView(call, namedProblem(call)));

function showRules(call: Call): void {
  const problem = namedProblem(call);
  if (problem.isPuzzle) redirect(call, problemHome(problem));
  else render(call, 'admin/rules', rulesView(call, problem));
}

const showVerification = (call: Call): void => render(call, 'admin/verify', verifyView(call.app, namedProblem(call)));

const previewFields = z.object({
  statement: statementText,
  format: z.enum(['markdown', 'latex', 'html']),
  problem: z.string(),
});

async function sendPreview({ app, request, response, user }: Call): Promise<void> {
  const { statement: text, format, problem: slug } = parse(previewFields, request.body);
  const found = findProblem(app, slug);
  const problem = found && mayEdit(user, found) ? found : undefined;
  const statement = { ...(problem ? statementOf(app, problem) : emptyStatement), text, format };
  response.json({
    html: await renderText(app, staffAsker(user, response), statement, problem ? problemHome(problem) : ''),
  });
}

function sendSource(call: Call): Promise<void> {
  const { solver, generator, visualiser, validators, checkers } = rulesInDraft(call.app, namedProblem(call).id);
  const programs = [solver, generator, visualiser, ...validators, ...checkers.map(({ program }) => program)];
  const files = new Map(programs.flatMap((program) => Object.entries(program?.files ?? {})));
  const path = queryText(call.request, 'path');
  return sendBlob(call, files.get(path) ?? notFound('file'), path, 'save');
}

export const authoringPages: Route[] = [
  { method: 'get', path: '/admin/new-problem', access: 'setter', handle: showNewProblem },
  adminForm('/admin/new-problem', 'setter', problemAudits.create, async (call) => {
    const problem = await receiveNewProblem(call.app, call.user, staffUpload(call));
    addAuditDetails(call, `${problem.title} (${problem.slug})`);
    return { to: problemHome(problem), notice: 'Created. Now add its test cases.' };
  }),
  { method: 'get', path: '/admin/new-puzzle', access: 'setter', handle: showNewPuzzle },
  adminForm('/admin/new-puzzle', 'setter', problemAudits.createPuzzle, async (call) => {
    const problem = await receiveNewPuzzle(call.app, call.user, staffUpload(call));
    addAuditDetails(call, `${problem.title} (${problem.slug})`);
    return { to: problemHome(problem), notice: 'Created. Now add it to a contest.' };
  }),
  ...importPages,
  { method: 'post', path: '/admin/statement-preview', access: 'setter', handle: sendPreview },
  { method: 'get', path: `${PROBLEM}/statement`, access: 'problem-owner', handle: showStatement },
  adminForm(`${PROBLEM}/statement`, 'problem-owner', problemAudits.changeStatement, async (call) => {
    await receiveStatement(call.app, call.user, call.param('problem'), staffUpload(call));
    return 'The statement is saved.';
  }),
  { method: 'get', path: `${PROBLEM}/rules`, access: 'problem-owner', handle: showRules },
  adminForm(`${PROBLEM}/rules`, 'problem-owner', problemAudits.changeRules, async (call) => {
    const { changed, notes } = await receiveRules(
      call.app,
      call.user,
      call.param('problem'),
      'single',
      staffUpload(call),
    );
    if (!changed) return 'Nothing was changed.';
    const problem = namedProblem(call);
    const notice = [changeInWords(openDraft(call.app, problem.id)), ...notes].join(' ');
    return { to: `${problemHome(problem)}/rejudge`, notice };
  }),
  { method: 'get', path: `${PROBLEM}/source`, access: 'problem-owner', handle: sendSource },
  ...testZipPages,
  ...trialPages,
  ...tryOutputPages,
  templateRoute,
  adminForm(
    `${PROBLEM}/generate`,
    'problem-owner',
    problemAudits.addTests,
    (call) => `Added ${count(generateTests(call.app, namedProblem(call), call.request.body), 'test case')}.`,
  ),
  { method: 'get', path: `${PROBLEM}/verify`, access: 'problem-owner', handle: showVerification },
  adminForm(
    `${PROBLEM}/verify`,
    'problem-owner',
    problemAudits.verify,
    (call) => void startVerification(call.app, namedProblem(call)),
  ),
  { method: 'get', path: `${PROBLEM}/package.zip`, access: 'problem-owner', handle: sendPackage },
  adminForm(`${PROBLEM}/add-to-contest`, 'problem-owner', problemAudits.addToContest, (call) => {
    const wanted = contestNamed(call.app, String(call.request.body.contest));
    if (!may(call.user, 'organise', wanted))
      throw new Refusal(403, 'forbidden', 'Only its organisers can add to a contest.');
    const contest = addProblem(call.app, wanted, namedProblem(call).slug);
    return [`It is added to ${contest.name}.`, ...schedulingWarnings(call.app, call.user, contest)].join(' ');
  }),
  adminForm(`${PROBLEM}/delete`, 'problem-owner', problemAudits.delete, (call) => {
    deleteProblem(call.app, namedProblem(call));
    return { to: '/admin/problems', notice: 'The problem is deleted.' };
  }),
];
