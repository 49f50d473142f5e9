import { z } from 'zod';
import { inWords } from '../../../common/words/phrases.ts';
import { checkbox, parse, wholeNumber } from '../../base/fields.ts';
import { changeContest, extendContest } from '../../domain/contests/change-contest.ts';
import { changeContestant, lateNews } from '../../domain/contests/change-contestant.ts';
import { problemChoices } from '../../domain/contests/choices.ts';
import { extraMinutes } from '../../domain/contests/contest-fields.ts';
import { countContestants, searchContestants } from '../../domain/contests/contestants.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { createContest, DEFAULT_OUTPUTS_PER_TEST_CASE, enterByUsername } from '../../domain/contests/save-contest.ts';
import { contestWarnings } from '../../domain/contests/warnings.ts';
import { RULES } from '../../domain/standings/rules.ts';
import { namedUser } from '../http/named.ts';
import { paged, queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { readContestForm, wallClock } from './contest-form.ts';
import { managing } from './contest-frame.ts';
import { pageOfContests } from './pages.ts';

const CONTEST = '/admin/contests/:contest';

function showContests(call: Call): void {
  render(call, 'admin/contests', { title: 'Contests', contests: pageOfContests(call) });
}

function formParts({ app }: Call, contest: Contest | null) {
  const zones = new Set(['UTC', contest?.timeZone ?? 'UTC', ...Intl.supportedValuesOf('timeZone')]);
  return {
    scripts: ['contest-form'],
    wallClock,
    zones: [...zones],
    choices: problemChoices(app, contest?.id),
    rules: Object.entries(RULES).map(([name, { words }]) => [name, words.choice]),
    defaultOutputs: DEFAULT_OUTPUTS_PER_TEST_CASE,
  };
}

function showNewContest(call: Call): void {
  render(call, 'admin/new-contest', {
    title: 'New contest',
    managed: null as Contest | null,
    ...formParts(call, null),
  });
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
  render(call, 'admin/contestants', {
    title: `Contestants · ${head.managed.name}`,
    ...head,
    search,
    contestants: paged(request, (...page) => searchContestants(app, head.managed.id, search, ...page)),
    total: countContestants(app, head.managed.id),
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
      enterByUsername(call.app, managed, contestants.split(/[\s,;]+/).filter(Boolean));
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
      const user = namedUser(call);
      const madeLate = changeContestant(
        call.app,
        managed,
        user,
        parse(z.object({ hidden: checkbox, extraMinutes }), call.request.body),
      );
      redirect(
        call,
        `${home}/contestants?search=${encodeURIComponent(user.username)}`,
        `${user.username} is saved. ${inWords(lateNews(madeLate))}`.trim(),
      );
    },
  },
];
