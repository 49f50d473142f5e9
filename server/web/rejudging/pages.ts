import { count } from '../../../common/format.ts';
import { VERDICTS } from '../../../common/verdict.ts';
import type { Judge } from '../../base/judge.ts';
import { notFound } from '../../base/refusal.ts';
import { endHold, putOnHold } from '../../domain/judging/judgings.ts';
import { openRejudge } from '../../domain/judging/rejudges.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import { type Problem, problemNamed } from '../../domain/problems/problems.ts';
import { revisionById } from '../../domain/problems/revisions.ts';
import { changedResults, transitions } from '../../domain/rejudging/changes.ts';
import { applyRejudge, cancelRejudge } from '../../domain/rejudging/end-rejudge.ts';
import { movesOfRejudge, progressOf } from '../../domain/rejudging/preview.ts';
import {
  isRequiredOfAll,
  movesOfTestSetChange,
  requirementFor,
  requireOfAll,
  stopRequiring,
} from '../../domain/rejudging/require-of-all.ts';
import { startRejudge } from '../../domain/rejudging/start-rejudge.ts';
import { namedTest } from '../authoring/test-case-pages.ts';
import { paged, pageOf } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

const PROBLEM = '/admin/problems/:problem';
const REVISIONS_LISTED = 20;

async function showRejudge(call: Call): Promise<void> {
  const { judge, request, param } = call;
  const problem = problemNamed(judge, param('problem'));
  const rejudge = openRejudge(judge, problem.id);
  const progress = rejudge ? progressOf(judge, rejudge) : null;
  const moves = rejudge && progress?.state === 'ready' ? await movesOfRejudge(judge, rejudge) : null;
  const checkup = checkupOf(judge, problem.id, (rejudge ?? problem).revisionId);
  render(call, 'admin/rejudge', {
    title: `Rejudge · ${problem.title}`,
    problem,
    progress,
    checkup,
    busy: checkup.checking || progress?.state === 'preparing' || progress?.state === 'judging',
    mayOverrule: rejudge && mayOverrule(judge, problem, rejudge.revisionId),
    preview: rejudge &&
      moves && {
        verdicts: VERDICTS,
        transitions: await transitions(judge, rejudge),
        changes: paged(request, (limit, offset) => changedResults(judge, rejudge, limit, offset)),
        moves: pageOf(request, moves),
        moved: moves.length,
      },
    submissions: judge.db.number('SELECT count(*) FROM submissions WHERE problem_id = ?', problem.id),
    revisions: judge.db.all(
      `SELECT change, created_at AS createdAt FROM revisions WHERE problem_id = ?
        AND id NOT IN (SELECT revision_id FROM rejudges WHERE state <> 'applied') ORDER BY id DESC LIMIT ?`,
      problem.id,
      REVISIONS_LISTED,
    ),
  });
}

/** A new solver may fail only because the supplied answers came from the old, wrong one. */
function mayOverrule(judge: Judge, problem: Problem, candidateId: number): boolean {
  const { rules, testSet } = revisionById(judge, candidateId);
  const isNew = JSON.stringify(rules.solver) !== JSON.stringify(revisionById(judge, problem.revisionId).rules.solver);
  return isNew && rules.solver !== null && !rules.solverOverrules && testSet.some((test) => test.suppliedAnswer);
}

async function showRequirement(call: Call): Promise<void> {
  const { judge, request, param } = call;
  const problem = problemNamed(judge, param('problem'));
  const requirement = requirementFor(judge, problem, param('test'));
  const moves = await movesOfTestSetChange(judge, problem, ({ requiredOfAll }) =>
    requiredOfAll.set(requirement.testCaseId, requirement.versionId),
  );
  render(call, 'admin/require', {
    title: `Require ${requirement.name} of everybody`,
    problem,
    name: requirement.name,
    required: isRequiredOfAll(judge, problem, requirement),
    moves: pageOf(request, moves),
    moved: moves.length,
  });
}

async function showRemoval(call: Call): Promise<void> {
  const { problem, test } = namedTest(call);
  const moves = await movesOfTestSetChange(call.judge, problem, ({ secret, requiredOfAll }) => {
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
      const problem = problemNamed(call.judge, call.param('problem'));
      redirect(
        call,
        `/admin/problems/${problem.slug}/rejudge`,
        call.judge.db.transaction(() => act(call, problem)),
      );
    },
  };
}

export const rejudgePages: Route[] = [
  { method: 'get', path: `${PROBLEM}/rejudge`, access: 'admin', handle: showRejudge },
  action('hold', ({ judge }, { id }) => {
    putOnHold(judge, id);
    return 'The problem is on hold. Uploads keep their time and stay pending.';
  }),
  action('release', ({ judge }, { id }) => {
    endHold(judge, id);
    return 'The hold is over, and what was waiting is being judged.';
  }),
  action('rejudge', ({ judge }, { id, revisionId }) => {
    startRejudge(judge, id, {
      rules: revisionById(judge, revisionId).rules,
      description: 'Judged again',
      affectsVerdicts: true,
    });
    return undefined;
  }),
  action('rejudge/:id/apply', ({ judge, param }, { id }) => {
    return `Applied: ${count(applyRejudge(judge, id, Number(param('id'))), 'result')} changed, and those affected are told.`;
  }),
  action('rejudge/:id/cancel', ({ judge, param }, { id, rejudgeDue }) => {
    cancelRejudge(judge, id, Number(param('id')));
    if (!rejudgeDue) return 'Cancelled. Nothing has changed.';
    return 'Cancelled, but the corrected answer or points still hold for new uploads. Edit them back, or rejudge.';
  }),
  action('rejudge/:id/overrule', ({ judge, param }, { id }) => {
    const { rules } = revisionById(judge, (openRejudge(judge, id) ?? notFound('rejudge')).revisionId);
    cancelRejudge(judge, id, Number(param('id')));
    const description = 'Changed the solver, whose answers replace the supplied ones';
    startRejudge(judge, id, {
      rules: { ...rules, solverOverrules: rules.solver !== null },
      description,
      affectsVerdicts: true,
    });
    return undefined;
  }),
  { method: 'get', path: `${PROBLEM}/tests/:test/remove`, access: 'admin', handle: showRemoval },
  { method: 'get', path: `${PROBLEM}/tests/:test/require`, access: 'admin', handle: showRequirement },
  {
    method: 'post',
    path: `${PROBLEM}/tests/:test/require`,
    access: 'admin',
    handle(call) {
      const { judge, request, param } = call;
      const problem = problemNamed(judge, param('problem'));
      const requirement = requirementFor(judge, problem, param('test'));
      const stop = request.body.required === 'no';
      (stop ? stopRequiring : requireOfAll)(judge, problem, requirement);
      const notice = stop ? 'Earlier solves stand again.' : 'It is required of everybody, and those affected are told.';
      redirect(call, `/admin/problems/${problem.slug}/tests/${requirement.name}`, notice);
    },
  },
];
