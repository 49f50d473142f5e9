import { z } from 'zod';
import { userNamed } from '../accounts/manage.ts';
import { attemptState } from '../attempts/attempt-state.ts';
import { parse } from '../http/parse.ts';
import type { Call, Route } from '../http/route.ts';
import type { Judge } from '../judge.ts';
import { takeSeatAndInputs } from '../personal/give-inputs.ts';
import { contestBarrier, isClosedIn } from './access.ts';
import { changeContest, changeContestant, fieldsOf, openResults, schedulingWarnings } from './change-contest.ts';
import { contestFields, extraMinutes } from './contest-fields.ts';
import { enter, findContestant } from './contestants.ts';
import { type Contest, contestNamed, listContests, problemsOf } from './contests.ts';
import { sendAllInputs, sendInput } from './inputs.ts';
import { join } from './join.ts';
import { createContest } from './save-contest.ts';
import { phaseOf } from './schedule.ts';
import { testRows } from './test-rows.ts';

const CONTEST = '/contests/:contest';
const PROBLEM = `${CONTEST}/problems/:problem`;
const CONTESTS_LISTED = 200;

export const contestChange = contestFields.omit({ slug: true }).partial();
export const contestantChange = z.object({ hidden: z.boolean().optional(), extraMinutes: extraMinutes.optional() });
export const aftermath = z
  .object({ thawed: z.boolean(), answersPublished: z.boolean(), practiceAllowed: z.boolean() })
  .partial();

const named = ({ judge, param }: Call): Contest => contestNamed(judge, param('contest'));

function describe(judge: Judge, contest: Contest): object {
  const { slug, name, rule, start, end, freeze, timeZone, entry } = fieldsOf(judge, contest);
  return { slug, name, rule, start, end, freeze, timeZone, entry, phase: phaseOf(judge, contest) };
}

function describeForAdmin(judge: Judge, contest: Contest): object {
  return { ...fieldsOf(judge, contest), joinCode: contest.joinCode, warnings: schedulingWarnings(judge, contest) };
}

export async function describeProblem(call: Call): Promise<object> {
  const { judge } = call;
  const seat = await takeSeatAndInputs(call);
  const { slug, label, title } = seat.problem;
  const tests = testRows(judge, seat).map(({ name, kind, solved, remaining, personal }) => ({
    name,
    kind,
    solved,
    remaining,
    personal,
  }));
  const state = attemptState(judge, seat, judge.clock());
  const attempt = state && {
    status: state.status,
    seconds: state.rules.seconds,
    end: state.expiresAt && new Date(state.expiresAt).toISOString(),
    left: state.left,
  };
  return { slug, label, title, tests, attempt, sourceRequired: seat.contest.sourceRequired === 1 };
}

export const contestApi: Route[] = [
  {
    method: 'get',
    path: '/contests',
    access: 'anyone',
    handle({ judge, response }) {
      response.json({ contests: listContests(judge, CONTESTS_LISTED, 0).map((contest) => describe(judge, contest)) });
    },
  },
  {
    method: 'post',
    path: '/contests',
    access: 'admin',
    handle({ judge, request, response }) {
      response.status(201).json(describeForAdmin(judge, createContest(judge, parse(contestFields, request.body))));
    },
  },
  {
    method: 'get',
    path: CONTEST,
    access: 'user',
    handle(call) {
      const { judge, user, response } = call;
      const contest = named(call);
      const barrier = contestBarrier(judge, contest, user, findContestant(judge, contest.id, user.id));
      if (barrier) throw barrier;
      const problems = problemsOf(judge, contest).map(({ id, slug, label, title }) => ({
        slug,
        label,
        title,
        closed: isClosedIn(judge, contest, id),
      }));
      response.json({ ...describe(judge, contest), problems });
    },
  },
  {
    method: 'patch',
    path: CONTEST,
    access: 'admin',
    handle(call) {
      const changes = parse(contestChange, call.request.body);
      call.response.json(describeForAdmin(call.judge, changeContest(call.judge, named(call), changes)));
    },
  },
  {
    method: 'patch',
    path: `${CONTEST}/results`,
    access: 'admin',
    handle(call) {
      openResults(call.judge, named(call), parse(aftermath, call.request.body));
      call.response.status(204).end();
    },
  },
  {
    method: 'post',
    path: `${CONTEST}/join`,
    access: 'user',
    async handle(call) {
      await join(call);
      call.response.status(204).end();
    },
  },
  {
    method: 'put',
    path: `${CONTEST}/contestants/:username`,
    access: 'admin',
    handle(call) {
      const { judge, request, response, param } = call;
      const [contest, user, change] = [
        named(call),
        userNamed(judge, param('username')),
        parse(contestantChange, request.body),
      ];
      judge.db.transaction(() => {
        enter(judge, contest, user);
        changeContestant(judge, contest, user, change);
      });
      response.status(204).end();
    },
  },
  {
    method: 'get',
    path: PROBLEM,
    access: 'user',
    handle: async (call) => void call.response.json(await describeProblem(call)),
  },
  { method: 'get', path: `${PROBLEM}/inputs.zip`, access: 'user', handle: sendAllInputs },
  { method: 'get', path: `${PROBLEM}/tests/:test/input`, access: 'user', handle: sendInput },
];
