import { z } from 'zod';
import { checkbox, parse, wholeNumber } from '../../base/fields.ts';
import { userNamed } from '../../domain/accounts/manage.ts';
import { changeContest, extendContest, fieldsOf } from '../../domain/contests/change-contest.ts';
import { changeContestant, lateNews } from '../../domain/contests/change-contestant.ts';
import { extraMinutes } from '../../domain/contests/contest-fields.ts';
import { type Contest, calledContest, contestNamed } from '../../domain/contests/contests.ts';
import { createContest, DEFAULT_OUTPUTS_PER_TEST_CASE, enterByUsername } from '../../domain/contests/save-contest.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { contestWarnings, schedulingWarnings } from '../../domain/contests/warnings.ts';
import { problemNamed } from '../../domain/problems/problems.ts';
import { showProblem } from '../authoring/problem-pages.ts';
import { paged, queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { readContestForm, wallClock } from './contest-form.ts';
import { pageOfContests } from './pages.ts';

const CONTEST = '/admin/contests/:contest';
const MOST_PROBLEMS_OFFERED = 500;

/** What every admin page of one contest shows at its head. */
export function managing(call: Call): { managed: Contest; phase: string; home: string } {
  const managed = calledContest(call);
  return { managed, phase: phaseOf(call.app, managed), home: `/admin/contests/${managed.slug}` };
}

function showContests(call: Call): void {
  render(call, 'admin/contests', { title: 'Contests', contests: pageOfContests(call) });
}

function formParts({ app }: Call, contest: Contest | null): object {
  const sql = `SELECT slug, title, example, label FROM problems
    LEFT JOIN contest_problems ON problem_id = id AND contest_id = ? ORDER BY label IS NULL, position, id DESC LIMIT ?`;
  const zones = new Set(['UTC', contest?.timeZone ?? 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return {
    scripts: ['contest-form'],
    wallClock,
    zones: [...zones],
    choices: app.db.all(sql, contest?.id ?? 0, MOST_PROBLEMS_OFFERED),
    defaultOutputs: DEFAULT_OUTPUTS_PER_TEST_CASE,
  };
}

function showNewContest(call: Call): void {
  render(call, 'admin/new-contest', { title: 'New contest', managed: null, ...formParts(call, null) });
}

function showSettings(call: Call): void {
  const head = managing(call);
  const warnings = contestWarnings(call.app, head.managed);
  render(call, 'admin/contest', { title: head.managed.name, ...head, ...formParts(call, head.managed), warnings });
}

export function showContestants(call: Call): void {
  const { app, request } = call;
  const head = managing(call);
  const search = queryText(request, 'search');
  const sql = `SELECT username, name, affiliation, hidden, extra_time / 60000 AS extraMinutes FROM contestants
    JOIN users ON id = user_id
    WHERE contest_id = ? AND instr(lower(username || ' ' || name || ' ' || affiliation), lower(?))
    ORDER BY user_id LIMIT ? OFFSET ?`;
  render(call, 'admin/contestants', {
    title: `Contestants · ${head.managed.name}`,
    ...head,
    search,
    contestants: paged(request, (limit, offset) => app.db.all(sql, head.managed.id, search, limit, offset)),
    total: app.db.number('SELECT count(*) FROM contestants WHERE contest_id = ?', head.managed.id),
  });
}

export const contestAdminPages: Route[] = [
  { method: 'get', path: '/admin/contests', access: 'admin', handle: showContests },
  { method: 'get', path: '/admin/new-contest', access: 'admin', handle: showNewContest },
  {
    method: 'post',
    path: '/admin/new-contest',
    access: 'admin',
    form: showNewContest,
    handle(call) {
      const { slug } = createContest(call.app, readContestForm(call.request.body, null, call.app.clock()));
      redirect(call, `/admin/contests/${slug}`, 'The contest is created.');
    },
  },
  { method: 'get', path: CONTEST, access: 'admin', handle: showSettings },
  {
    method: 'post',
    path: `${CONTEST}/settings`,
    access: 'admin',
    form: showSettings,
    handle(call) {
      const { managed, home } = managing(call);
      changeContest(call.app, managed, readContestForm(call.request.body, managed, call.app.clock()));
      redirect(call, home, 'The contest is saved.');
    },
  },
  {
    method: 'post',
    path: `${CONTEST}/extend`,
    access: 'admin',
    form: showSettings,
    handle(call) {
      const { managed, home } = managing(call);
      const { minutes } = parse(z.object({ minutes: wholeNumber(1, 1e6) }), call.request.body);
      extendContest(call.app, managed, minutes);
      redirect(call, home, 'The end is moved, and contestants are told.');
    },
  },
  { method: 'get', path: `${CONTEST}/contestants`, access: 'admin', handle: showContestants },
  {
    method: 'post',
    path: `${CONTEST}/contestants`,
    access: 'admin',
    form: showContestants,
    handle(call) {
      const { managed, home } = managing(call);
      const { contestants } = parse(z.object({ contestants: z.string() }), call.request.body);
      call.app.db.transaction(() => enterByUsername(call.app, managed, contestants.split(/[\s,;]+/).filter(Boolean)));
      redirect(call, `${home}/contestants`, 'They are entered.');
    },
  },
  {
    method: 'post',
    path: `${CONTEST}/contestants/:username`,
    access: 'admin',
    form: showContestants,
    handle(call) {
      const { managed, home } = managing(call);
      const user = userNamed(call.app, call.param('username'));
      const madeLate = changeContestant(
        call.app,
        managed,
        user,
        parse(z.object({ hidden: checkbox, extraMinutes }), call.request.body),
      );
      redirect(
        call,
        `${home}/contestants?search=${encodeURIComponent(user.username)}`,
        `${user.username} is saved.${lateNews(madeLate)}`,
      );
    },
  },
  {
    method: 'post',
    path: '/admin/problems/:problem/add-to-contest',
    access: 'admin',
    form: showProblem,
    handle(call) {
      const { app, request, param } = call;
      const { slug } = problemNamed(app, param('problem'));
      const before = contestNamed(app, String(request.body.contest));
      const after = changeContest(app, before, {
        problems: [...fieldsOf(app, before).problems, { slug, label: undefined }],
      });
      redirect(
        call,
        `/admin/problems/${slug}`,
        [`It is added to ${after.name}.`, ...schedulingWarnings(app, after)].join(' '),
      );
    },
  },
];
