import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { manyFromForm, parse } from '../../base/fields.ts';
import { mayOverrule, overruleAnswers } from '../../domain/authoring/propose.ts';
import { endHold, putOnHold } from '../../domain/judging/judgings.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { applyDraft } from '../../domain/rejudging/apply-draft.ts';
import { editInWords } from '../../domain/rejudging/describe-draft.ts';
import { openDraft } from '../../domain/rejudging/drafts.ts';
import { listRevisions, loadAsDraft } from '../../domain/rejudging/earlier-revisions.ts';
import { editDraft } from '../../domain/rejudging/edit-draft.ts';
import { countSubmissions, draftCheckup } from '../../domain/rejudging/progress.ts';
import {
  isRequiredOfAll,
  movesOfRequirement,
  requirementFor,
  requireOfAll,
  stopRequiring,
} from '../../domain/rejudging/require-of-all.ts';
import { discardDraft } from '../../domain/rejudging/seal-draft.ts';
import { shownPreview, verdictGrid } from '../../domain/rejudging/shown-preview.ts';
import { testStates } from '../../domain/rejudging/test-states.ts';
import { namedId, namedProblem } from '../http/named.ts';
import { paged, pageOf } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { editing, namedDraft } from './editing.ts';

const PROBLEM = '/admin/problems/:problem';

async function showDraft(call: Call): Promise<void> {
  const { app, request } = call;
  const surroundings = editing(app, namedProblem(call));
  const { problem, draft: progress } = surroundings;
  const [draft, checkup] = [openDraft(app, problem.id), draftCheckup(app, problem.id)];
  const edited = testStates(app, problem.id).filter(({ change }) => change);
  const page = {
    title: `Draft · ${problem.title}`,
    ...surroundings,
    checkup,
    busy: checkup.checking || surroundings.busy,
    mayOverrule: draft && mayOverrule(app, draft),
    edits: pageOf(
      request,
      edited.map((test) => ({ name: test.name, words: editInWords(test) })),
    ),
    submissions: countSubmissions(app, problem.id),
    revisions: paged(request, (...page) => listRevisions(app, problem.id, ...page)),
  };
  const preview = draft && progress?.state === 'ready' ? await shownPreview(app, draft) : null;
  render(call, 'admin/draft', {
    ...page,
    preview: preview && {
      ...preview,
      grid: await verdictGrid(app, preview),
      changes: pageOf(request, preview.changes),
      moves: pageOf(request, preview.moves),
      moved: preview.moves.length,
    },
  });
}

const approvalFields = z.object({ preview: z.string().optional(), contests: manyFromForm });

async function apply(call: Call): Promise<string> {
  const { changed, told } = await applyDraft(call.app, namedDraft(call), parse(approvalFields, call.request.body));
  return `Applied: ${count(changed, 'result')} changed, and ${count(told, 'contestant')} told what it means for them.`;
}

async function showRequirement(call: Call): Promise<void> {
  const { app, request, param } = call;
  const problem = namedProblem(call);
  const requirement = requirementFor(app, problem, param('test'));
  const moves = await movesOfRequirement(app, problem.id, requirement);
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
function action(path: string, act: (call: Call, problem: Problem) => unknown): Route {
  return {
    method: 'post',
    path: `${PROBLEM}/${path}`,
    access: 'admin',
    form: showDraft,
    async handle(call) {
      const problem = namedProblem(call);
      const said = await act(call, problem);
      redirect(call, `/admin/problems/${problem.slug}/rejudge`, typeof said === 'string' ? said : undefined);
    },
  };
}

export const rejudgePages: Route[] = [
  { method: 'get', path: `${PROBLEM}/rejudge`, access: 'admin', handle: showDraft },
  action('hold', ({ app }, { id }) => {
    putOnHold(app, id);
    return 'The problem is on hold. Uploads keep their time and stay pending.';
  }),
  action('release', ({ app }, { id }) => {
    endHold(app, id);
    return 'The hold is over, and what was waiting is being judged.';
  }),
  action('rejudge', ({ app }, { id }) => editDraft(app, id, 'kept', { judgeAgain: true })),
  action('rejudge/:id/apply', apply),
  action('rejudge/:id/cancel', (call) => {
    discardDraft(call.app, namedDraft(call));
    return 'The draft is discarded. Nothing has changed.';
  }),
  action('rejudge/:id/overrule', (call) => overruleAnswers(call.app, namedDraft(call))),
  action('revisions/:id/load', (call, { id }) => loadAsDraft(call.app, id, namedId(call))),
  {
    method: 'post',
    path: `${PROBLEM}/draft`,
    access: 'admin',
    handle(call) {
      const { id, slug } = namedProblem(call);
      editDraft(call.app, id, 'kept', {});
      redirect(call, `/admin/problems/${slug}`);
    },
  },
  { method: 'get', path: `${PROBLEM}/tests/:test/require`, access: 'admin', handle: showRequirement },
  {
    method: 'post',
    path: `${PROBLEM}/tests/:test/require`,
    access: 'admin',
    handle(call) {
      const { app, request, param } = call;
      const problem = namedProblem(call);
      const requirement = requirementFor(app, problem, param('test'));
      const stop = request.body.required === 'no';
      (stop ? stopRequiring : requireOfAll)(app, problem, requirement);
      const notice = stop ? 'Earlier solves stand again.' : 'It is required of everybody, and those affected are told.';
      redirect(call, `/admin/problems/${problem.slug}/tests/${requirement.name}`, notice);
    },
  },
];
