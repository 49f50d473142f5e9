import { z } from 'zod';
import { parse } from '../../base/fields.ts';
import { inSlices } from '../../base/in-slices.ts';
import type { Batch } from '../../domain/rosters/batches.ts';
import { confirmationFields } from '../../domain/rosters/import-roster.ts';
import { actionOf, usernameOf } from '../../domain/rosters/plan-roster.ts';
import { readingFields, separatorField } from '../../domain/rosters/reading.ts';
import { receiveRoster } from '../../domain/rosters/receive-roster.ts';
import { sectionQuestions } from '../../domain/rosters/sections.ts';
import { type ApiRoute, download } from '../http/endpoint.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedContest } from '../http/named.ts';
import { text, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';
import { confirmNamed, namedBatch, previewNamedAgain, rosterAudits } from './actions.ts';

const ROSTERS = '/contests/:contest/rosters';

/** Encodes a list as JSON item by item, since a roster's lists are too long to encode in one go. */
async function encoded<Item>(items: Item[], shown: (item: Item) => object): Promise<string> {
  const parts: string[] = [];
  await inSlices(items, (item) => parts.push(JSON.stringify(shown(item))));
  return parts.join();
}

async function sendBatch({ response }: Call, batch: Batch): Promise<void> {
  const { id, state, plan, source, ignoredColumns, warnings, slips, failure } = batch;
  const rows = await encoded(plan, (planned) => {
    const { row, match, note, id, name, affiliation, email, loginId, group } = planned;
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
      loginId,
      group,
      team: planned.team,
      fault,
    };
  });
  const accounts = await encoded(state === 'done' ? slips : [], (slip) => slip);
  const questions = await encoded(source ? sectionQuestions(plan) : [], (question) => question);
  const reading = source && {
    separator: source.layout.separator,
    headerRow: source.layout.headerRow,
    columns: source.layout.columns.join(),
  };
  const head = JSON.stringify({ id, state, reading, ignoredColumns, warnings, failure }).slice(0, -1);
  response.type('json').send(`${head},"sections":[${questions}],"rows":[${rows}],"accounts":[${accounts}]}`);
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
  loginId: text,
  group: text,
  team: text,
  fault: text.nullable(),
});
const asBatch = {
  replyType: 'application/json',
  reply: z.object({
    id: text,
    state: z.enum(['preview', 'working', 'done', 'failed']),
    reading: z.object({ separator: separatorField, headerRow: whole.nullable(), columns: text }).nullable(),
    ignoredColumns: z.array(text),
    warnings: z.array(text),
    failure: text.nullable(),
    sections: z.array(z.object({ cell: text, options: z.array(text), rows: z.array(whole), needsAnswer: z.boolean() })),
    rows: z.array(plannedRow),
    accounts: z.array(z.object({ ...person, password: text })),
  }),
};

export const rosterApi: ApiRoute[] = [
  download({
    method: 'post',
    path: ROSTERS,
    access: 'organiser',
    name: 'previewRoster',
    audit: rosterAudits.preview,
    summary: 'Preview a roster',
    body: readingFields,
    files: { roster: 'one' },
    status: 201,
    ...asBatch,
    handle: async (call) =>
      sendBatch(call, await receiveRoster(call.app, call.user, namedContest(call), uploadOf(call.request))),
  }),
  download({
    method: 'get',
    path: `${ROSTERS}/:id`,
    access: 'organiser',
    name: 'getRoster',
    summary: "A roster's state, and its passwords once done",
    ...asBatch,
    handle: (call) => sendBatch(call, namedBatch(call)),
  }),
  download({
    method: 'post',
    path: `${ROSTERS}/:id/reading`,
    access: 'organiser',
    name: 'previewRosterAgain',
    audit: rosterAudits.preview,
    summary: 'Preview the same file with other columns, or in another encoding',
    body: readingFields,
    status: 201,
    ...asBatch,
    handle: async (call) => sendBatch(call, await previewNamedAgain(call, parse(readingFields, call.request.body))),
  }),
  download({
    method: 'post',
    path: `${ROSTERS}/:id/confirm`,
    access: 'organiser',
    name: 'confirmRoster',
    audit: rosterAudits.confirm,
    summary: 'Import a previewed roster',
    body: confirmationFields,
    status: 202,
    ...asBatch,
    handle(call) {
      confirmNamed(call, call.request.body);
      return sendBatch(call, namedBatch(call));
    },
  }),
];
