import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { manyFromForm, parse } from '../../base/fields.ts';
import { mayOverrule, overruleAnswers } from '../../domain/authoring/propose.ts';
import { endHold, putOnHold } from '../../domain/judging/judgings.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { editInWords } from '../../domain/rejudging/describe-draft.ts';
import { liveRevision, openDraft } from '../../domain/rejudging/drafts.ts';
import { contestsBehind, listRevisions, loadAsDraft } from '../../domain/rejudging/earlier-revisions.ts';
import { editDraft } from '../../domain/rejudging/edit-draft.ts';
import { countSubmissions, draftCheckup } from '../../domain/rejudging/progress.ts';
import {
  isRequiredOfAll,
  movesOfRequirement,
  requirementFor,
  requireOfAll,
  stopRequiring,
} from '../../domain/rejudging/require-of-all.ts';
import { namelessFor, shownPreview, verdictGrid } from '../../domain/rejudging/shown-preview.ts';
import { dismissSuspicion } from '../../domain/rejudging/suspicions.ts';
import { testStates } from '../../domain/rejudging/test-states.ts';
import type { AuditAction } from '../http/audits.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedId, namedProblem } from '../http/named.ts';
import { paged, pageOf } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { problemAudits } from './audits.ts';
import { applyNamedDraft, discardNamedDraft, editing, namedDraft } from './editing.ts';

const PROBLEM = '/admin/problems/:problem';

async function showDraft(call: Call): Promise<void> {
  const { app, request } = call;
  const surroundings = editing(app, namedProblem(call));
  const { problem, draft: progress } = surroundings;
  const draft = openDraft(app, problem.id);
  const checkup = draftCheckup(app, problem.id);
  const edited = testStates(app, problem.id).filter(({ change }) => change);
  const page = {
    title: `Draft · ${problem.title}`,
    ...surroundings,
    checkup,
    busy: checkup.checking || surroundings.busy,
    behind: contestsBehind(app, call.user, problem),
    changesRules: Boolean(draft?.rules),
    mayOverrule: draft && mayOverrule(app, draft),
    edits: pageOf(
      request,
      edited.map((test) => ({ name: test.name, words: editInWords(test) })),
    ),
    submissions: countSubmissions(app, problem.id),
    revisions: paged(request, (...page) => listRevisions(app, problem.id, ...page)),
  };
  const preview = draft && progress?.state === 'ready' ? await shownPreview(app, draft, call.user) : null;
  render(call, 'admin/draft', {
    ...page,
    preview: preview && {
      ...preview,
      grid: await verdictGrid(app, preview),
      changes: pageOf(request, preview.changes),
      moves: pageOf(request, preview.moves),
      moved: preview.moves.length,
      toConfirm: preview.contests.filter(({ mayConfirm }) => mayConfirm),
      outOfReach: preview.contests.filter(({ needsConfirmation, mayConfirm }) => needsConfirmation && !mayConfirm),
    },
  });
}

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

async function showRequirement(call: Call): Promise<void> {
  const { app, request, param } = call;
  const problem = namedProblem(call);
  const requirement = requirementFor(app, problem, param('test'));
  const moves = (await movesOfRequirement(app, problem.id, requirement)).map(namelessFor(app, call.user));
  render(call, 'admin/require', {
    title: `Require ${requirement.name} of everybody`,
    ...editing(app, problem),
    name: requirement.name,
    required: isRequiredOfAll(app, problem, requirement),
    moves: pageOf(request, moves),
    moved: moves.length,
  });
}

/** A button on the draft's page. `act` may return what to tell the admin. */
function action(path: string, audit: AuditAction, act: (call: Call, problem: Problem) => unknown): Route {
  return adminForm(`${PROBLEM}/${path}`, 'problem-owner', audit, async (call) => {
    const problem = namedProblem(call);
    const said = await act(call, problem);
    return { to: `/admin/problems/${problem.slug}/rejudge`, notice: typeof said === 'string' ? said : undefined };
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
    return { to: `/admin/problems/${problem.slug}/tests/${requirement.name}`, notice };
  }),
  adminForm(`${PROBLEM}/tests/:test/trust`, 'problem-owner', problemAudits.trustAnswer, (call) => {
    dismissSuspicion(call.app, namedProblem(call), call.param('test'));
    return 'The warning is dismissed, until the test case is edited.';
  }),
];
