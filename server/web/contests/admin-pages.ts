import { z } from 'zod';
import { time } from '../../../common/format.ts';
import { parse, wholeNumber } from '../../base/fields.ts';
import type { ContestChanges } from '../../domain/contests/change-contest.ts';
import { endingNow, extendedBy, plannedChange, startingNow } from '../../domain/contests/change-contest.ts';
import { effectsOfChange } from '../../domain/contests/change-effects.ts';
import { problemChoices } from '../../domain/contests/choices.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { isInTime, windowOf } from '../../domain/contests/window.ts';
import { allWarnings, changeRankedContest, refuseMisfit } from '../../domain/standings/rule-settings.ts';
import { RULES } from '../../domain/standings/rules.ts';
import { managing } from '../http/contest-frame.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedContest } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { createAndRemark, deleteNamedContest } from './actions.ts';
import { readContestForm, wallClock } from './contest-form.ts';
import { contestDeeds } from './deeds.ts';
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
  const warnings = allWarnings(call.app, head.managed);
  const mayEnd = isInTime(windowOf(head.managed, null), call.app.clock());
  render(call, 'admin/contest', {
    title: head.managed.name,
    ...head,
    ...formParts(call, head.managed),
    warnings,
    mayEnd,
  });
}

/** Asks first, unless `isPlain` says that the button itself tells all. */
function changeWithCare(call: Call, button: string, changes: ContestChanges, isPlain = false): void {
  const contest = namedContest(call);
  refuseMisfit(plannedChange(call.app, contest, changes).fields);
  const effects = effectsOfChange(call.app, contest, changes);
  confirmFirst(call, button, isPlain ? [] : effects);
  changeRankedContest(call.app, contest, changes);
}

export const contestAdminPages: Route[] = [
  { method: 'get', path: '/admin/contests', access: 'admin', handle: showContests },
  { method: 'get', path: '/admin/new-contest', access: 'admin', handle: showNewContest },
  adminForm('/admin/new-contest', contestDeeds.create, (call) => {
    const { slug } = createAndRemark(call, readContestForm(call.app, call.request.body, null));
    return { to: `/admin/contests/${slug}`, notice: 'The contest is created.' };
  }),
  { method: 'get', path: CONTEST, access: 'admin', handle: showSettings },
  adminForm(`${CONTEST}/settings`, contestDeeds.change, (call) => {
    changeWithCare(call, 'Save the contest', readContestForm(call.app, call.request.body, namedContest(call)));
    return 'The contest is saved.';
  }),
  adminForm(`${CONTEST}/extend`, contestDeeds.extend, (call) => {
    const managed = namedContest(call);
    const { minutes } = parse(z.object({ minutes: wholeNumber(1, 1e6) }), call.request.body);
    changeWithCare(
      call,
      'Move the end',
      extendedBy(managed, minutes),
      isInTime(windowOf(managed, null), call.app.clock()),
    );
    return `It now ends on ${time(namedContest(call).endAt ?? 0, managed.timeZone)}, and contestants are told.`;
  }),
  adminForm(`${CONTEST}/start`, contestDeeds.start, (call) => {
    changeWithCare(call, 'Start it now', startingNow(call.app, namedContest(call)));
    return 'The contest has started.';
  }),
  adminForm(`${CONTEST}/end`, contestDeeds.end, (call) => {
    changeWithCare(call, 'End it now', endingNow(call.app, namedContest(call)));
    return 'The contest has ended, and contestants are told.';
  }),
  adminForm(`${CONTEST}/delete`, contestDeeds.delete, async (call) => {
    await deleteNamedContest(call);
    return { to: '/admin/contests', notice: 'The contest is deleted.' };
  }),
];
