import { z } from 'zod';
import { inSlices } from '../../base/in-slices.ts';
import { type Batch, batchById, confirmRoster } from '../../domain/rosters/batches.ts';
import { receiveRoster } from '../../domain/rosters/receive-roster.ts';
import type { ApiRoute } from '../http/endpoint.ts';
import { download } from '../http/endpoint.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedContest } from '../http/named.ts';
import { text, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';

const ROSTERS = '/contests/:contest/rosters';

const named = (call: Call): Batch => batchById(call.app, namedContest(call), call.param('id'));

/** Each item as JSON. A roster's lists are too long to encode in one go. */
async function encoded<Item>(items: Item[], shown: (item: Item) => object): Promise<string> {
  const parts: string[] = [];
  await inSlices(items, (item) => parts.push(JSON.stringify(shown(item))));
  return parts.join();
}

async function sendBatch({ response }: Call, batch: Batch): Promise<void> {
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
  response.type('json').send(`${head},"rows":[${rows}],"accounts":[${accounts}]}`);
}

const person = { username: text, name: text, affiliation: text };
const plannedRow = z.object({
  row: whole,
  action: z.enum(['create', 'enter', 'keep', 'refuse']),
  ...person,
  fault: text.nullable(),
});
const asBatch = {
  replyType: 'application/json',
  reply: z.object({
    id: text,
    state: z.enum(['preview', 'working', 'done', 'failed']),
    ignoredColumns: z.array(text),
    failure: text.nullable(),
    rows: z.array(plannedRow),
    accounts: z.array(z.object({ ...person, password: text })),
  }),
};

export const rosterApi: ApiRoute[] = [
  download({
    method: 'post',
    path: ROSTERS,
    access: 'admin',
    name: 'previewRoster',
    summary: 'Preview a roster',
    files: { roster: 'one' },
    status: 201,
    ...asBatch,
    handle: async (call) => sendBatch(call, await receiveRoster(call.app, namedContest(call), uploadOf(call.request))),
  }),
  download({
    method: 'get',
    path: `${ROSTERS}/:id`,
    access: 'admin',
    name: 'getRoster',
    summary: "A roster's state, and its passwords once done",
    ...asBatch,
    handle: (call) => sendBatch(call, named(call)),
  }),
  download({
    method: 'post',
    path: `${ROSTERS}/:id/confirm`,
    access: 'admin',
    name: 'confirmRoster',
    summary: 'Import a previewed roster',
    status: 202,
    ...asBatch,
    handle(call) {
      confirmRoster(call.app, namedContest(call), named(call));
      return sendBatch(call, named(call));
    },
  }),
];
