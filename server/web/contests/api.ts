import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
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

function describe(app: App, contest: Contest): object {
  const { slug, name, rule, start, end, freeze, timeZone, entry } = fieldsOf(app, contest);
  return { slug, name, rule, start, end, freeze, timeZone, entry, phase: phaseOf(app, contest) };
}

function describeForAdmin(app: App, contest: Contest): object {
  return {
    ...fieldsOf(app, contest),
    joinCode: contest.joinCode,
    warnings: contestWarnings(app, contest),
  };
}

export const contestApi: Route[] = [
  {
    method: 'get',
    path: '/contests',
    access: 'anyone',
    handle({ app, request, response }) {
      const { items, more } = paged(request, (limit, offset) => listContests(app, limit, offset));
      response.json({ contests: items.map((contest) => describe(app, contest)), more });
    },
  },
  {
    method: 'post',
    path: '/contests',
    access: 'admin',
    handle({ app, request, response }) {
      response.status(201).json(describeForAdmin(app, createContest(app, parse(newContest, request.body))));
    },
  },
  {
    method: 'get',
    path: CONTEST,
    access: 'user',
    handle(call) {
      const { app, user, response } = call;
      const contest = calledContest(call);
      const barrier = contestBarrier(app, contest, user, findContestant(app, contest.id, user.id));
      if (barrier) throw barrier;
      const problems = problemsOf(app, contest).map(({ id, slug, label, title }) => ({
        slug,
        label,
        title,
        closed: isClosedIn(app, contest, id),
      }));
      const settings = user.role === 'admin' && describeForAdmin(app, contest);
      response.json({ ...settings, ...describe(app, contest), problems });
    },
  },
  {
    method: 'patch',
    path: CONTEST,
    access: 'admin',
    handle(call) {
      const changes = parse(contestChange, call.request.body);
      call.response.json(describeForAdmin(call.app, changeContest(call.app, calledContest(call), changes)));
    },
  },
  {
    method: 'patch',
    path: `${CONTEST}/results`,
    access: 'admin',
    handle(call) {
      openResults(call.app, calledContest(call), parse(aftermath, call.request.body));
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
      const { app, request, response, param } = call;
      const [contest, user, change] = [
        calledContest(call),
        userNamed(app, param('username')),
        parse(contestantChange, request.body),
      ];
      app.db.transaction(() => {
        enter(app, contest, user);
        changeContestant(app, contest, user, change);
      });
      response.status(204).end();
    },
  },
];
