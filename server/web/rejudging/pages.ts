import { count } from '../../../common/format.ts';
import { VERDICTS } from '../../../common/verdict.ts';
import { endHold, putOnHold } from '../../domain/judging/judgings.ts';
import { openRejudge } from '../../domain/judging/rejudges.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { revisionById } from '../../domain/problems/revisions.ts';
import { changedResults, transitions } from '../../domain/rejudging/changes.ts';
import { applyRejudge, cancelRejudge } from '../../domain/rejudging/end-rejudge.ts';
import { countSubmissions, latestRevisions, movesOfRejudge, progressOf } from '../../domain/rejudging/preview.ts';
import {
  isRequiredOfAll,
  movesOfTestSetChange,
  requirementFor,
  requireOfAll,
  stopRequiring,
} from '../../domain/rejudging/require-of-all.ts';
import { mayOverrule, overruleAnswers, startRejudge } from '../../domain/rejudging/start-rejudge.ts';
import { namedId, namedProblem, namedTest } from '../http/named.ts';
import { paged, pageOf } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

const PROBLEM = '/admin/problems/:problem';

async function showRejudge(call: Call): Promise<void> {
  const { app, request } = call;
  const problem = namedProblem(call);
  const rejudge = openRejudge(app, problem.id);
  const progress = rejudge ? progressOf(app, rejudge) : null;
  const moves = rejudge && progress?.state === 'ready' ? await movesOfRejudge(app, rejudge) : null;
  const checkup = checkupOf(app, problem.id, (rejudge ?? problem).revisionId);
  render(call, 'admin/rejudge', {
    title: `Rejudge · ${problem.title}`,
    problem,
    progress,
    checkup,
    busy: checkup.checking || progress?.state === 'preparing' || progress?.state === 'judging',
    mayOverrule: rejudge && mayOverrule(app, problem, rejudge.revisionId),
    preview: rejudge &&
      moves && {
        verdicts: VERDICTS,
        transitions: await transitions(app, rejudge),
        changes: paged(request, (...page) => changedResults(app, rejudge, ...page)),
        moves: pageOf(request, moves),
        moved: moves.length,
      },
    submissions: countSubmissions(app, problem.id),
    revisions: latestRevisions(app, problem.id),
  });
}

async function showRequirement(call: Call): Promise<void> {
  const { app, request, param } = call;
  const problem = namedProblem(call);
  const requirement = requirementFor(app, problem, param('test'));
  const moves = await movesOfTestSetChange(app, problem, ({ requiredOfAll }) =>
    requiredOfAll.set(requirement.testCaseId, requirement.versionId),
  );
  render(call, 'admin/require', {
    title: `Require ${requirement.name} of everybody`,
    problem,
    name: requirement.name,
    required: isRequiredOfAll(app, problem, requirement),
    moves: pageOf(request, moves),
    moved: moves.length,
  });
}

async function showRemoval(call: Call): Promise<void> {
  const { problem, test } = namedTest(call);
  const moves = await movesOfTestSetChange(call.app, problem, ({ secret, requiredOfAll }) => {
    for (const tests of [secret, requiredOfAll]) tests.delete(test.testCaseId);
  });
  render(call, 'admin/remove-test', {
    title: `Remove ${test.name}`,
    problem,
    name: test.name,
    moves: pageOf(call.request, moves),
    moved: moves.length,
  });
}

/** A button on the rejudge page. `act` returns what to tell the admin. */
function action(path: string, act: (call: Call, problem: Problem) => string | undefined): Route {
  return {
    method: 'post',
    path: `${PROBLEM}/${path}`,
    access: 'admin',
    handle(call) {
      const problem = namedProblem(call);
      redirect(call, `/admin/problems/${problem.slug}/rejudge`, act(call, problem));
    },
  };
}

export const rejudgePages: Route[] = [
  { method: 'get', path: `${PROBLEM}/rejudge`, access: 'admin', handle: showRejudge },
  action('hold', ({ app }, { id }) => {
    putOnHold(app, id);
    return 'The problem is on hold. Uploads keep their time and stay pending.';
  }),
  action('release', ({ app }, { id }) => {
    endHold(app, id);
    return 'The hold is over, and what was waiting is being judged.';
  }),
  action('rejudge', ({ app }, { id, revisionId }) => {
    startRejudge(app, id, {
      rules: revisionById(app, revisionId).rules,
      description: 'Judged again',
      affectsVerdicts: true,
    });
    return undefined;
  }),
  action('rejudge/:id/apply', (call, { id }) => {
    return `Applied: ${count(applyRejudge(call.app, id, namedId(call)), 'result')} changed, and those affected are told.`;
  }),
  action('rejudge/:id/cancel', (call, { id, rejudgeDue }) => {
    cancelRejudge(call.app, id, namedId(call));
    if (!rejudgeDue) return 'Cancelled. Nothing has changed.';
    return 'Cancelled, but the corrected answer or points still hold for new uploads. Edit them back, or rejudge.';
  }),
  action('rejudge/:id/overrule', (call, { id }) => void overruleAnswers(call.app, id, namedId(call))),
  { method: 'get', path: `${PROBLEM}/tests/:test/remove`, access: 'admin', handle: showRemoval },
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
