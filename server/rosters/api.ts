import { calledContest } from '../contests/contests.ts';
import type { Call, Route } from '../http/route.ts';
import { type Batch, batchById, confirmRoster } from './batches.ts';
import { receiveRoster } from './receive-roster.ts';

const ROSTERS = '/contests/:contest/rosters';

const named = (call: Call): Batch => batchById(call.judge, calledContest(call), call.param('id'));

function describe({ id, state, plan, ignoredColumns, slips, failure }: Batch): object {
  const rows = plan.map(({ row, action, username, name, affiliation, fault }) => ({
    row,
    action,
    username,
    name,
    affiliation,
    fault,
  }));
  return { id, state, rows, ignoredColumns, failure, accounts: state === 'done' ? slips : [] };
}

export const rosterApi: Route[] = [
  {
    method: 'post',
    path: ROSTERS,
    access: 'admin',
    async handle(call) {
      const batch = await receiveRoster(call, calledContest(call));
      call.response.status(201).json(describe(batch));
    },
  },
  {
    method: 'get',
    path: `${ROSTERS}/:id`,
    access: 'admin',
    handle: (call) => void call.response.json(describe(named(call))),
  },
  {
    method: 'post',
    path: `${ROSTERS}/:id/confirm`,
    access: 'admin',
    handle(call) {
      confirmRoster(call.judge, calledContest(call), named(call));
      call.response.status(202).json(describe(named(call)));
    },
  },
];
