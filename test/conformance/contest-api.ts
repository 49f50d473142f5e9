import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { serve } from '../support/command.ts';
import { readLive } from '../support/follower.ts';

const singular = (type) => type.replace(/s$/, '');

/** The feed's own schema takes any kind of object as data, so each is held to its kind's schema too. */
const ofEvents = (where, events) =>
  events.flatMap((event) => [
    { where, schema: 'event-feed', reply: event },
    ...[event.data ?? []].flat().map((reply) => ({ where, schema: singular(event.type), reply })),
  ]);

/** All that one client can read of a contest now, each with the schema that it must fit. */
async function liveReplies(url, contest, authorization) {
  const headers = authorization ? { authorization } : {};
  const replies = [];
  const read = async (where, schema) => {
    const reply = await (await fetch(url + where, { headers })).json();
    replies.push({ where, schema, reply });
    return reply;
  };
  const base = `/ccs/contests/${contest}`;
  await read('/ccs/', 'api_information');
  await read('/ccs/contests', 'contests');
  await read(base, 'contest');
  for (const { type } of (await read(`${base}/access`, 'access')).endpoints) {
    if (type === 'contest' || type === 'event-feed') continue;
    const reply = await read(`${base}/${type}`, type);
    if (reply[0]) await read(`${base}/${type}/${reply[0].id}`, singular(type));
  }
  return [...replies, ...ofEvents(`${base}/event-feed`, (await readLive(url + base, { authorization })).events)];
}

/** Plays a short contest under each rule on a real judge, and reads it at each stage as staff and as a visitor. */
async function playContests(url) {
  const admin = await Client.signedIn(url, 'admin', ADMIN_PASSWORD);
  const ada = await admin.newContestant('ada@example.org', { affiliation: 'North School' });
  await admin.newContestant('idle');
  const answers = await admin.answers('sahara');
  const iso = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();
  const replies = [];
  for (const rule of ['icpc', 'points', 'relative', 'stars']) {
    const change = async (method, path, fields) => {
      const { status, text } = await admin.api(method, `/contests${path}`, fields);
      if (status >= 300) throw new Error(text);
    };
    const look = async () => {
      for (const authorization of [undefined, `Bearer ${admin.token}`])
        replies.push(...(await liveReplies(url, rule, authorization)));
    };
    await change('POST', '', { slug: rule, name: rule, rule, start: iso(300), end: iso(600), problems: ['sahara'] });
    await change('PUT', `/${rule}/contestants/idle`, { group: 'Year 1' });
    await change('PUT', `/${rule}/contestants/ada@example.org`, { group: 'Year 2' });
    await change('PUT', `/${rule}/awards`, { gold: 1, firstToSolve: true, bestOfGroup: true });
    await look();
    await change('PATCH', `/${rule}`, { start: iso(-60), freeze: iso(-30) });
    for (const outputs of [{ small: 'wrong' }, { small: answers.small }, answers])
      await ada.submit(`${rule}/sahara`, outputs);
    await look();
    await change('PATCH', `/${rule}`, { end: iso(0) });
    await change('PATCH', `/${rule}/results`, { thawed: true });
    await look();
    await change('PUT', `/${rule}/contestants/idle`, { hidden: true });
    await look();
    const lines = (await admin.api('GET', `/contests/${rule}/event-feed`)).text.trim().split('\n');
    replies.push(
      ...ofEvents(
        `the download of ${rule}`,
        lines.map((line) => JSON.parse(line)),
      ),
    );
  }
  return replies;
}

export const contestApi = {
  name: 'Replies and events against the Contest API schemas',
  async run(folder) {
    const schemas = join(folder, 'contest-api-schemas');
    if (!existsSync(schemas)) return [];
    const ajv = new Ajv2020({ strict: false });
    for (const name of readdirSync(schemas).filter((file) => file.endsWith('.json'))) {
      ajv.addSchema(JSON.parse(readFileSync(join(schemas, name), 'utf8')), name);
    }

    const data = mkdtempSync(join(tmpdir(), 'linejudge-conformance-'));
    const server = await serve({ LINEJUDGE_DATA: data, LINEJUDGE_ADMIN_PASSWORD: ADMIN_PASSWORD });
    try {
      await server.ready();
      return (await playContests(server.url)).map(({ where, schema, reply }) => ({
        name: `${schema} at ${where}`,
        disagreement: ajv.validate(`${schema}.json`, reply) ? null : ajv.errorsText(),
      }));
    } finally {
      await server.pressCtrlC();
      rmSync(data, { recursive: true });
    }
  },
};
