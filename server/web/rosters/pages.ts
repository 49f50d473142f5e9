import { parse } from '../../base/fields.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { csvOf } from '../../base/spreadsheet.ts';
import { type Batch, reissuePasswords, type Slip } from '../../domain/rosters/batches.ts';
import { encodingField, readings } from '../../domain/rosters/code-pages.ts';
import type { PlannedRow } from '../../domain/rosters/plan-roster.ts';
import { previewIn, receiveRoster } from '../../domain/rosters/receive-roster.ts';
import { actorOf } from '../http/caller.ts';
import { managing } from '../http/contest-frame.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { visitorsLanguage } from '../http/languages.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedContest } from '../http/named.ts';
import { pageOf } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { addressToHandOut } from '../http/site-address.ts';
import { confirmNamed, namedBatch, rosterDeeds, warningsOf } from './actions.ts';

const ROSTERS = '/admin/contests/:contest/rosters';

const ROWS_ON_A_PAGE = 500;

const addressOf = (call: Call, { id }: Batch): string => `${managing(call).home}/rosters/${id}`;

function slipsOf(call: Call): Slip[] {
  const { state, slips } = namedBatch(call);
  if (state !== 'done') throw conflict('The passwords are not ready.');
  return slips;
}

function showBatch(call: Call): void {
  const batch = namedBatch(call);
  const doubtOf = ({ match, note }: PlannedRow): number => (match === 'conflict' ? 2 : Number(note !== ''));
  const good = batch.plan.filter(({ match }) => match).sort((a, b) => doubtOf(b) - doubtOf(a));
  render(call, 'admin/roster', {
    title: 'Roster',
    ...managing(call),
    batch,
    address: addressOf(call, batch),
    good: pageOf(call.request, good, ROWS_ON_A_PAGE),
    warnings: warningsOf(batch),
    encodings: batch.source ? readings(batch.source.bytes) : [],
    busy: batch.state === 'working',
  });
}

export const rosterPages: Route[] = [
  adminForm(ROSTERS, rosterDeeds.preview, async (call) => ({
    to: addressOf(call, await receiveRoster(call.app, call.user, namedContest(call), uploadOf(call.request))),
  })),
  adminForm('/admin/contests/:contest/new-passwords', rosterDeeds.reissue, (call) => ({
    to: addressOf(call, reissuePasswords(call.app, actorOf(call), namedContest(call))),
  })),
  { method: 'get', path: `${ROSTERS}/:id`, access: 'staff', handle: showBatch },
  adminForm(`${ROSTERS}/:id/encoding`, rosterDeeds.preview, async (call) => {
    const { source } = namedBatch(call);
    if (!source) throw conflict('This roster needs no encoding chosen, or has been imported already.');
    const { encoding } = parse(encodingField, call.request.body);
    return {
      to: addressOf(
        call,
        await previewIn(call.app, call.user, namedContest(call), call.response, source.bytes, encoding),
      ),
    };
  }),
  adminForm(`${ROSTERS}/:id`, rosterDeeds.confirm, (call): undefined => {
    const { others, ...byRow } = call.request.body;
    const choices = namedBatch(call).plan.flatMap(({ row, match, account }) => {
      // A row whose account another row has taken cannot be that account too.
      const choice = byRow[`row-${row}`] || (match === 'conflict' && (others === 'same' && !account ? 'skip' : others));
      if (match === 'conflict' && !choice) throw invalid(`Choose what happens to row ${row}.`).at('others');
      return choice ? [[row, choice]] : [];
    });
    confirmNamed(call, Object.fromEntries(choices));
  }),
  {
    method: 'get',
    path: `${ROSTERS}/:id/slips`,
    access: 'staff',
    handle(call) {
      render(call, 'admin/slips', {
        title: 'Slips',
        language: visitorsLanguage(call.request),
        ...managing(call),
        slips: slipsOf(call),
        ...addressToHandOut(call),
      });
    },
  },
  {
    method: 'get',
    path: `${ROSTERS}/:id/passwords.csv`,
    access: 'staff',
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
