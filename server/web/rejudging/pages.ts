import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { manyFromForm, parse } from '../../base/fields.ts';
import { overruleAnswers } from '../../domain/authoring/propose.ts';
import { endHold, putOnHold } from '../../domain/judging/judgings.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { liveRevision } from '../../domain/rejudging/drafts.ts';
import { loadAsDraft } from '../../domain/rejudging/earlier-revisions.ts';
import { editDraft } from '../../domain/rejudging/edit-draft.ts';
import { requirementFor, requireOfAll, stopRequiring } from '../../domain/rejudging/require-of-all.ts';
import { dismissSuspicion } from '../../domain/rejudging/suspicions.ts';
import type { AuditAction } from '../http/audits.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedId, namedProblem } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { problemAudits } from './audits.ts';
import { draftView } from './draft-view.ts';
import { applyNamedDraft, discardNamedDraft, namedDraft } from './editing.ts';
import { problemHome } from './heading-view.ts';
import { requireView } from './require-view.ts';

const PROBLEM = '/admin/problems/:problem';

const showDraft = async (call: Call): Promise<void> =>
  render(call, 'admin/draft', await draftView(call, namedProblem(call)));

const approvalFields = z.object({ preview: z.string().optional(), contests: manyFromForm });

async function apply(call: Call): Promise<string> {
  const { changed, told, isFinished } = await applyNamedDraft(call, parse(approvalFields, call.request.body));
  if (!isFinished)
    return (
      'Applied, but not yet to every contestant: the judge cannot write to its disk, which may be full. ' +
      'Tell an admin. The judge finishes by itself once there is room, and scoreboards wait until then.'
    );
  return `Applied: ${count(changed, 'result')} changed, and ${count(told, 'contestant')} told what it means for them.`;
}

const showRequirement = async (call: Call): Promise<void> =>
  render(call, 'admin/require', await requireView(call, namedProblem(call), call.param('test')));

/** A button on the draft's page. `act` may return what to tell the admin. */
function action(path: string, audit: AuditAction, act: (call: Call, problem: Problem) => unknown): Route {
  return adminForm(`${PROBLEM}/${path}`, 'problem-owner', audit, async (call) => {
    const problem = namedProblem(call);
    const said = await act(call, problem);
    return { to: `${problemHome(problem)}/rejudge`, notice: typeof said === 'string' ? said : undefined };
  });
}

export const rejudgePages: Route[] = [
  { method: 'get', path: `${PROBLEM}/rejudge`, access: 'problem-owner', handle: showDraft },
  action('hold', problemAudits.hold, ({ app }, { id }) => {
    putOnHold(app, id);
    return 'The problem is on hold. Uploads keep their time and stay pending.';
  }),
  action('release', problemAudits.hold, ({ app }, { id }) => {
    endHold(app, id);
    return 'The hold is over, and what was waiting is being judged.';
  }),
  action('rejudge', problemAudits.judgeAgain, ({ app }, { id }) => editDraft(app, id, 'kept', { judgeAgain: true })),
  action('rejudge/:id/apply', problemAudits.apply, apply),
  action('rejudge/:id/cancel', problemAudits.discard, (call) => {
    discardNamedDraft(call);
    return 'The draft is discarded. Nothing has changed.';
  }),
  action('rejudge/:id/overrule', problemAudits.overrule, (call) => overruleAnswers(call.app, namedDraft(call))),
  action('rejudge/:id/old-rules', problemAudits.changeRules, (call, { id }) => {
    namedDraft(call);
    editDraft(call.app, id, 'kept', { rules: liveRevision(call.app, id).rules });
  }),
  action('revisions/:id/load', problemAudits.loadRevision, (call, { id }) => loadAsDraft(call.app, id, namedId(call))),
  adminForm(`${PROBLEM}/draft`, 'problem-owner', problemAudits.openDraft, (call): undefined => {
    editDraft(call.app, namedProblem(call).id, 'kept', {});
  }),
  { method: 'get', path: `${PROBLEM}/tests/:test/require`, access: 'problem-owner', handle: showRequirement },
  adminForm(`${PROBLEM}/tests/:test/require`, 'problem-owner', problemAudits.require, (call) => {
    const { app, request, param } = call;
    const problem = namedProblem(call);
    const requirement = requirementFor(app, problem, param('test'));
    const stop = request.body.required === 'no';
    (stop ? stopRequiring : requireOfAll)(app, problem, requirement);
    const notice = stop ? 'Earlier solves stand again.' : 'It is required of everybody, and those affected are told.';
    return { to: `${problemHome(problem)}/tests/${requirement.name}`, notice };
  }),
  adminForm(`${PROBLEM}/tests/:test/trust`, 'problem-owner', problemAudits.trustAnswer, (call) => {
    dismissSuspicion(call.app, namedProblem(call), call.param('test'));
    return 'The warning is dismissed, until the test case is edited.';
  }),
];
