import { inSlices } from '../../base/in-slices.ts';
import { calledContest } from '../../domain/contests/contests.ts';
import { type Batch, batchById, confirmRoster } from '../../domain/rosters/batches.ts';
import { receiveRoster } from '../../domain/rosters/receive-roster.ts';
import type { Call, Route } from '../http/route.ts';

const ROSTERS = '/contests/:contest/rosters';

const named = (call: Call): Batch => batchById(call.app, calledContest(call), call.param('id'));

/** Each item as JSON. A roster's lists are too long to encode in one go. */
async function encoded<Item>(items: Item[], shown: (item: Item) => object): Promise<string> {
  const parts: string[] = [];
  await inSlices(items, (item) => parts.push(JSON.stringify(shown(item))));
  return parts.join();
}

async function sendBatch({ response }: Call, status: number, batch: Batch): Promise<void> {
  const { id, state, plan, ignoredColumns, slips, failure } = batch;
  const rows = await encoded(plan, ({ row, action, username, name, affiliation, fault }) => ({
    row,
    action,
    username,
    name,
    affiliation,
    fault,
  }));
  const accounts = await encoded(state === 'done' ? slips : [], (slip) => slip);
  const head = JSON.stringify({ id, state, ignoredColumns, failure }).slice(0, -1);
  response.status(status).type('json').send(`${head},"rows":[${rows}],"accounts":[${accounts}]}`);
}

export const rosterApi: Route[] = [
  {
    method: 'post',
    path: ROSTERS,
    access: 'admin',
    handle: async (call) => sendBatch(call, 201, await receiveRoster(call, calledContest(call))),
  },
  {
    method: 'get',
    path: `${ROSTERS}/:id`,
    access: 'admin',
    handle: (call) => sendBatch(call, 200, named(call)),
  },
  {
    method: 'post',
    path: `${ROSTERS}/:id/confirm`,
    access: 'admin',
    handle(call) {
      confirmRoster(call.app, calledContest(call), named(call));
      return sendBatch(call, 202, named(call));
    },
  },
];
