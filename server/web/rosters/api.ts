import { z } from 'zod';
import { inSlices } from '../../base/in-slices.ts';
import type { Batch } from '../../domain/rosters/batches.ts';
import { encodingField } from '../../domain/rosters/code-pages.ts';
import { choicesField } from '../../domain/rosters/import-roster.ts';
import { actionOf, usernameOf } from '../../domain/rosters/plan-roster.ts';
import { receiveRoster } from '../../domain/rosters/receive-roster.ts';
import type { ApiRoute } from '../http/endpoint.ts';
import { download } from '../http/endpoint.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedContest } from '../http/named.ts';
import { text, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';
import { confirmNamed, namedBatch, rosterDeeds, warningsOf } from './actions.ts';

const ROSTERS = '/contests/:contest/rosters';

/** Each item as JSON. A roster's lists are too long to encode in one go. */
async function encoded<Item>(items: Item[], shown: (item: Item) => object): Promise<string> {
  const parts: string[] = [];
  await inSlices(items, (item) => parts.push(JSON.stringify(shown(item))));
  return parts.join();
}

async function sendBatch({ response }: Call, batch: Batch): Promise<void> {
  const { id, state, plan, ignoredColumns, slips, failure } = batch;
  const rows = await encoded(plan, (planned) => {
    const { row, match, note, id, name, affiliation, email, group } = planned;
    const fault = planned.fault ?? (planned.choice === 'skip' ? note : null);
    return {
      row,
      action: actionOf(planned),
      match,
      note,
      username: usernameOf(planned),
      id,
      name,
      affiliation,
      email,
      group,
      team: planned.team,
      fault,
    };
  });
  const accounts = await encoded(state === 'done' ? slips : [], (slip) => slip);
  const head = JSON.stringify({ id, state, ignoredColumns, warnings: warningsOf(batch), failure }).slice(0, -1);
  response.type('json').send(`${head},"rows":[${rows}],"accounts":[${accounts}]}`);
}

const person = { username: text, name: text, affiliation: text };
const plannedRow = z.object({
  row: whole,
  action: z.enum(['create', 'enter', 'keep', 'refuse']),
  match: z.enum(['new', 'same', 'corrected', 'conflict']).nullable(),
  note: text,
  ...person,
  id: text,
  email: text,
  group: text,
  team: text,
  fault: text.nullable(),
});
const asBatch = {
  replyType: 'application/json',
  reply: z.object({
    id: text,
    state: z.enum(['preview', 'working', 'done', 'failed']),
    ignoredColumns: z.array(text),
    warnings: z.array(text),
    failure: text.nullable(),
    rows: z.array(plannedRow),
    accounts: z.array(z.object({ ...person, password: text })),
  }),
};

export const rosterApi: ApiRoute[] = [
  download({
    method: 'post',
    path: ROSTERS,
    access: 'staff',
    name: 'previewRoster',
    deed: rosterDeeds.preview,
    summary: 'Preview a roster',
    body: encodingField,
    files: { roster: 'one' },
    status: 201,
    ...asBatch,
    handle: async (call) =>
      sendBatch(call, await receiveRoster(call.app, call.user, namedContest(call), uploadOf(call.request))),
  }),
  download({
    method: 'get',
    path: `${ROSTERS}/:id`,
    access: 'staff',
    name: 'getRoster',
    summary: "A roster's state, and its passwords once done",
    ...asBatch,
    handle: (call) => sendBatch(call, namedBatch(call)),
  }),
  download({
    method: 'post',
    path: `${ROSTERS}/:id/confirm`,
    access: 'staff',
    name: 'confirmRoster',
    deed: rosterDeeds.confirm,
    summary: 'Import a previewed roster',
    body: z.object({ choices: choicesField.optional() }),
    status: 202,
    ...asBatch,
    handle(call) {
      confirmNamed(call, call.request.body.choices ?? {});
      return sendBatch(call, namedBatch(call));
    },
  }),
];
