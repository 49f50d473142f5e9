import { conflict } from '../../base/refusal.ts';
import { csvOf } from '../../base/spreadsheet.ts';
import { type Batch, batchById, confirmRoster, reissuePasswords, type Slip } from '../../domain/rosters/batches.ts';
import { receiveRoster } from '../../domain/rosters/receive-roster.ts';
import { showContestants } from '../contests/admin-pages.ts';
import { managing } from '../contests/contest-frame.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedContest } from '../http/named.ts';
import { pageOf } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { addressToHandOut } from '../http/site-address.ts';

const ROSTERS = '/admin/contests/:contest/rosters';

const named = (call: Call): Batch => batchById(call.app, namedContest(call), call.param('id'));
const addressOf = (call: Call, { id }: Batch): string => `${managing(call).home}/rosters/${id}`;

function slipsOf(call: Call): Slip[] {
  const { state, slips } = named(call);
  if (state !== 'done') throw conflict('The passwords are not ready.');
  return slips;
}

function showBatch(call: Call): void {
  const batch = named(call);
  const good = batch.plan.filter(({ action }) => action !== 'refuse');
  render(call, 'admin/roster', {
    title: 'Roster',
    ...managing(call),
    batch,
    address: addressOf(call, batch),
    good: pageOf(call.request, good),
    busy: batch.state === 'working',
  });
}

export const rosterPages: Route[] = [
  {
    method: 'post',
    path: ROSTERS,
    access: 'admin',
    form: showContestants,
    handle: async (call) =>
      redirect(call, addressOf(call, await receiveRoster(call.app, namedContest(call), uploadOf(call.request)))),
  },
  {
    method: 'post',
    path: '/admin/contests/:contest/new-passwords',
    access: 'admin',
    form: showContestants,
    handle: (call) => redirect(call, addressOf(call, reissuePasswords(call.app, namedContest(call)))),
  },
  { method: 'get', path: `${ROSTERS}/:id`, access: 'admin', handle: showBatch },
  {
    method: 'post',
    path: `${ROSTERS}/:id`,
    access: 'admin',
    handle(call) {
      confirmRoster(call.app, namedContest(call), named(call));
      redirect(call, addressOf(call, named(call)));
    },
  },
  {
    method: 'get',
    path: `${ROSTERS}/:id/slips`,
    access: 'admin',
    handle(call) {
      render(call, 'admin/slips', {
        title: 'Slips',
        ...managing(call),
        slips: slipsOf(call),
        ...addressToHandOut(call),
      });
    },
  },
  {
    method: 'get',
    path: `${ROSTERS}/:id/passwords.csv`,
    access: 'admin',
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
