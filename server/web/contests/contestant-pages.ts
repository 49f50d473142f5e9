import { z } from 'zod';
import { count } from '../../../common/format.ts';
import { inWords } from '../../../common/words/phrases.ts';
import { checkbox, parse } from '../../base/fields.ts';
import { lateNews } from '../../domain/contests/change-contestant.ts';
import { extraMinutes } from '../../domain/contests/contest-fields.ts';
import { enterByUsername } from '../../domain/contests/save-contest.ts';
import { teamsNamed } from '../../domain/contests/teams.ts';
import { countSubmissionsOf } from '../../domain/operations/remove-contestant.ts';
import { managing } from '../http/contest-frame.ts';
import { contestPage } from '../http/contest-heading-view.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedContest, namedContestant } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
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
import { contestantView } from './contestant-view.ts';
import { contestantsView } from './contestants-view.ts';
import { wordsIn } from './setting-fields.ts';

const CONTESTANTS = '/admin/contests/:contest/contestants';
const CONTESTANT = `${CONTESTANTS}/:username`;

function showContestants(call: Call): void {
  const view = contestantsView(call, queryText(call.request, 'search'));
  render(call, 'admin/contestants', { ...contestPage(call, 'Contestants'), ...view });
}

async function showContestant(call: Call): Promise<void> {
  const contestant = namedContestant(call);
  const view = await contestantView(call, contestant);
  render(call, 'admin/contestant', { ...contestPage(call, contestant.name), ...view });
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
    enterByUsername(call.app, namedContest(call), wordsIn(contestants));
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
