import { conflict, invalid } from '../../base/refusal.ts';
import { csvOf } from '../../base/spreadsheet.ts';
import { type Batch, reissuePasswords, type Slip } from '../../domain/rosters/batches.ts';
import { receiveRoster } from '../../domain/rosters/receive-roster.ts';
import { actorOf } from '../http/caller.ts';
import { managing } from '../http/contest-frame.ts';
import { contestHeading } from '../http/contest-heading-view.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { invitationLanguages, visitorsLanguage } from '../http/languages.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedContest } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { addressToHandOut } from '../http/site-address.ts';
import { confirmNamed, namedBatch, previewNamedAgain, rosterAudits } from './actions.ts';
import { readingSent } from './reading-form.ts';
import { rosterView } from './roster-view.ts';
import { sectionsSent } from './section-form.ts';

const ROSTERS = '/admin/contests/:contest/rosters';

const addressOf = (call: Call, { id }: Batch): string => `${managing(call).home}/rosters/${id}`;

function slipsOf(call: Call): Slip[] {
  const { state, slips } = namedBatch(call);
  if (state !== 'done') throw conflict('The passwords are not ready.');
  return slips;
}

function showBatch(call: Call): void {
  const batch = namedBatch(call);
  const { managed, home } = managing(call);
  render(call, 'admin/roster', {
    title: 'Roster',
    heading: contestHeading(call),
    home,
    address: addressOf(call, batch),
    roster: rosterView(call.request, managed, batch),
    mailLanguages: batch.plan.some(({ email }) => email) ? invitationLanguages(call.app) : null,
    busy: batch.state === 'working',
  });
}

export const rosterPages: Route[] = [
  adminForm(ROSTERS, 'organiser', rosterAudits.preview, async (call) => ({
    to: addressOf(call, await receiveRoster(call.app, call.user, namedContest(call), uploadOf(call.request))),
  })),
  adminForm('/admin/contests/:contest/new-passwords', 'organiser', rosterAudits.reissue, (call) => ({
    to: addressOf(call, reissuePasswords(call.app, actorOf(call), namedContest(call))),
  })),
  { method: 'get', path: `${ROSTERS}/:id`, access: 'organiser', handle: showBatch },
  adminForm(`${ROSTERS}/:id/reading`, 'organiser', rosterAudits.preview, async (call) => {
    const { source } = namedBatch(call);
    return { to: addressOf(call, await previewNamedAgain(call, source ? readingSent(source, call.request.body) : {})) };
  }),
  adminForm(`${ROSTERS}/:id`, 'organiser', rosterAudits.confirm, (call): undefined => {
    const { others, ...byRow } = call.request.body;
    const { plan } = namedBatch(call);
    const choices = plan.flatMap(({ row, match, account }) => {
      // A row whose account another row has taken cannot be that account too.
      const choice = byRow[`row-${row}`] || (match === 'conflict' && (others === 'same' && !account ? 'skip' : others));
      if (match === 'conflict' && !choice) throw invalid(`Choose what happens to row ${row}.`).at('others');
      return choice ? [[row, choice]] : [];
    });
    confirmNamed(call, { choices: Object.fromEntries(choices), sections: sectionsSent(plan, call.request.body) });
  }),
  {
    method: 'get',
    path: `${ROSTERS}/:id/slips`,
    access: 'organiser',
    handle(call) {
      render(call, 'admin/slips', {
        title: 'Slips',
        language: visitorsLanguage(call.request),
        heading: contestHeading(call),
        scripts: ['slips'],
        slips: slipsOf(call),
        csvAddress: `${addressOf(call, namedBatch(call))}/passwords.csv`,
        ...addressToHandOut(call),
      });
    },
  },
  {
    method: 'get',
    path: `${ROSTERS}/:id/passwords.csv`,
    access: 'organiser',
    async handle(call) {
      const rows = slipsOf(call).map(({ username, name, affiliation, password }) => [
        username,
        name,
        affiliation,
        password,
      ]);
      const csv = await csvOf([['username', 'name', 'affiliation', 'password'], ...rows]);
      call.response.attachment(`${call.param('contest')}-passwords.csv`).send(csv);
    },
  },
];
