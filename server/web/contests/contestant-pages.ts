import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { inWords } from '../../../common/words/phrases.ts';
import { checkbox, parse } from '../../base/fields.ts';
import { lateNews } from '../../domain/contests/change-contestant.ts';
import { contestChoices } from '../../domain/contests/choices.ts';
import { extraMinutes } from '../../domain/contests/contest-fields.ts';
import { type Contestant, countContestants, membersOf, searchContestants } from '../../domain/contests/contestants.ts';
import { problemsOf } from '../../domain/contests/contests.ts';
import { enterByUsername } from '../../domain/contests/save-contest.ts';
import { teamsNamed } from '../../domain/contests/teams.ts';
import { windowOf } from '../../domain/contests/window.ts';
import { countSubmissionsOf } from '../../domain/operations/remove-contestant.ts';
import { problemById } from '../../domain/problems/problems.ts';
import { adjustmentsOf } from '../../domain/standings/adjustments.ts';
import { fieldFor, ownBadge } from '../../domain/standings/own-results.ts';
import { ruleOf } from '../../domain/standings/rules.ts';
import { managing } from '../http/contest-frame.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedContest, namedContestant } from '../http/named.ts';
import { paged, queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import {
  adjustNamed,
  changeNamedEntry,
  entryFields,
  removeNamedContestant,
  takeBackNamedAdjustment,
  takeContestants,
} from './actions.ts';
import { contestAudits } from './audits.ts';

const CONTESTANTS = '/admin/contests/:contest/contestants';
const CONTESTANT = `${CONTESTANTS}/:username`;

function showContestants(call: Call): void {
  const { app, request } = call;
  const head = managing(call);
  const search = queryText(request, 'search');
  render(call, 'admin/contestants', {
    deadlineOf: (contestant: Contestant): number => windowOf(namedContest(call), contestant).dueAt,
    title: `Contestants · ${head.managed.name}`,
    ...head,
    search,
    contestants: paged(request, (...page) =>
      searchContestants(app, head.managed.id, search, ...page).map((one) => ({
        ...one,
        members: one.teamCode ? membersOf(app, one.id) : [],
      })),
    ),
    total: countContestants(app, head.managed.id),
    others: contestChoices(app, call.user, 'organise').filter(({ slug }) => slug !== head.managed.slug),
  });
}

async function showContestant(call: Call): Promise<void> {
  const { app } = call;
  const head = managing(call);
  const contestant = namedContestant(call);
  const problems = problemsOf(app, head.managed);
  const field = await fieldFor(app, head.managed, call.user, problems, 'if-ready');
  const titleOf = (problemId: number): string => problemById(app, problemId).title;
  render(call, 'admin/contestant', {
    title: `${contestant.name} · ${head.managed.name}`,
    ...head,
    contestant,
    members: membersOf(app, contestant.id),
    extensions: contestant.extensions,
    problems: problems.map((problem) => ({
      ...problem,
      badge: ownBadge(app, head.managed, contestant, problem, field),
    })),
    adjusts: ruleOf(head.managed).adjusts,
    adjustments: adjustmentsOf(app, head.managed, contestant.id, 'staff').map((one) => ({
      ...one,
      title: titleOf(one.problemId),
    })),
  });
}

async function saveEntry(call: Call): Promise<string> {
  const { name } = namedContestant(call);
  const madeLate = await changeNamedEntry(call, parse(z.object({ hidden: checkbox, extraMinutes }), call.request.body));
  return `${name} is saved. ${inWords(lateNews(madeLate))}`.trim();
}

export const contestantAdminPages: Route[] = [
  { method: 'get', path: CONTESTANTS, access: 'organiser', handle: showContestants },
  { method: 'get', path: CONTESTANT, access: 'organiser', handle: showContestant },
  adminForm(CONTESTANTS, 'organiser', contestAudits.enter, (call) => {
    const { contestants } = parse(z.object({ contestants: z.string() }), call.request.body);
    enterByUsername(call.app, namedContest(call), contestants.split(/[\s,;]+/).filter(Boolean));
    return 'They are entered.';
  }),
  adminForm(
    '/admin/contests/:contest/take-contestants',
    'organiser',
    contestAudits.enter,
    async (call) => `${count(await takeContestants(call), 'contestant')} entered. They keep their passwords.`,
  ),
  adminForm(CONTESTANT, 'organiser', contestAudits.changeEntry, saveEntry),
  adminForm(`${CONTESTANT}/course`, 'organiser', contestAudits.changeEntry, async (call) => {
    const { group, teamName, ...typed }: Record<string, string> = call.request.body;
    const minutesIn = (hours: string): number => Math.round(60 * Number(hours));
    const extensions = Object.fromEntries(
      Object.entries(typed).map(([field, hours]) => [field.replace('hours-', ''), minutesIn(hours)]),
    );
    await changeNamedEntry(call, parse(entryFields, { group, teamName, extensions }));
    return 'It is saved. They are told of any new due time.';
  }),
  adminForm(`${CONTESTANT}/team`, 'organiser', contestAudits.changeEntry, async (call) => {
    const change = parse(entryFields.pick({ team: true }), call.request.body);
    const from = namedContestant(call);
    const stays = teamsNamed(call.app, namedContest(call), change.team ?? '').some(({ id }) => id === from.id);
    const hasUploads = from.teamCode !== null && !stays && countSubmissionsOf(call.app, from) > 0;
    confirmFirst(
      call,
      'Move',
      hasUploads
        ? [`${call.param('username')} would leave ${from.name}, and its points would no longer be theirs.`]
        : [],
    );
    await changeNamedEntry(call, change);
    return { to: `${managing(call).home}/contestants/${call.param('username')}`, notice: 'They are moved.' };
  }),
  adminForm(`${CONTESTANT}/remove`, 'admin', contestAudits.remove, (call) => {
    removeNamedContestant(call);
    return { to: `${managing(call).home}/contestants`, notice: `${call.param('username')} is removed.` };
  }),
  adminForm(`${CONTESTANT}/adjustments`, 'organiser', contestAudits.adjust, (call) => {
    adjustNamed(call);
    return 'The result is adjusted, and the contestant is told why.';
  }),
  adminForm(`${CONTESTANT}/adjustments/:id/take-back`, 'organiser', contestAudits.takeBackAdjustment, (call) => {
    takeBackNamedAdjustment(call);
    return 'The adjustment is taken back, and the contestant is told.';
  }),
];
