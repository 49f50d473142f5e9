import { z } from 'zod';
import type { Judge } from '../../base/judge.ts';
import { parse } from '../../base/parse.ts';
import { userNamed } from '../../domain/accounts/manage.ts';
import { contestBarrier, isClosedIn } from '../../domain/contests/access.ts';
import { changeContest, fieldsOf } from '../../domain/contests/change-contest.ts';
import { changeContestant } from '../../domain/contests/change-contestant.ts';
import { contestFields, extraMinutes } from '../../domain/contests/contest-fields.ts';
import { enter, findContestant } from '../../domain/contests/contestants.ts';
import { type Contest, calledContest, listContests, problemsOf } from '../../domain/contests/contests.ts';
import { join } from '../../domain/contests/join.ts';
import { openResults } from '../../domain/contests/open-results.ts';
import { createContest } from '../../domain/contests/save-contest.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { contestWarnings } from '../../domain/contests/warnings.ts';
import { paged } from '../http/paging.ts';
import type { Route } from '../http/route.ts';

const CONTEST = '/contests/:contest';

// A misspelt field must not pass for one that was left out.
export const newContest = contestFields.strict();
export const contestChange = newContest.omit({ slug: true }).partial();
export const contestantChange = z.strictObject({
  hidden: z.boolean().optional(),
  extraMinutes: extraMinutes.optional(),
});
export const aftermath = z
  .strictObject({ thawed: z.boolean(), answersPublished: z.boolean(), practiceAllowed: z.boolean() })
  .partial();

function describe(judge: Judge, contest: Contest): object {
  const { slug, name, rule, start, end, freeze, timeZone, entry } = fieldsOf(judge, contest);
  return { slug, name, rule, start, end, freeze, timeZone, entry, phase: phaseOf(judge, contest) };
}

function describeForAdmin(judge: Judge, contest: Contest): object {
  return {
    ...fieldsOf(judge, contest),
    joinCode: contest.joinCode,
    warnings: contestWarnings(judge, contest),
  };
}

export const contestApi: Route[] = [
  {
    method: 'get',
    path: '/contests',
    access: 'anyone',
    handle({ judge, request, response }) {
      const { items, more } = paged(request, (limit, offset) => listContests(judge, limit, offset));
      response.json({ contests: items.map((contest) => describe(judge, contest)), more });
    },
  },
  {
    method: 'post',
    path: '/contests',
    access: 'admin',
    handle({ judge, request, response }) {
      response.status(201).json(describeForAdmin(judge, createContest(judge, parse(newContest, request.body))));
    },
  },
  {
    method: 'get',
    path: CONTEST,
    access: 'user',
    handle(call) {
      const { judge, user, response } = call;
      const contest = calledContest(call);
      const barrier = contestBarrier(judge, contest, user, findContestant(judge, contest.id, user.id));
      if (barrier) throw barrier;
      const problems = problemsOf(judge, contest).map(({ id, slug, label, title }) => ({
        slug,
        label,
        title,
        closed: isClosedIn(judge, contest, id),
      }));
      const settings = user.role === 'admin' && describeForAdmin(judge, contest);
      response.json({ ...settings, ...describe(judge, contest), problems });
    },
  },
  {
    method: 'patch',
    path: CONTEST,
    access: 'admin',
    handle(call) {
      const changes = parse(contestChange, call.request.body);
      call.response.json(describeForAdmin(call.judge, changeContest(call.judge, calledContest(call), changes)));
    },
  },
  {
    method: 'patch',
    path: `${CONTEST}/results`,
    access: 'admin',
    handle(call) {
      openResults(call.judge, calledContest(call), parse(aftermath, call.request.body));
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
        calledContest(call),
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
];
