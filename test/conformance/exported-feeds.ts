import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { serve } from '../support/command.ts';

/** Plays a short contest under each rule on a real judge, and returns the events of its exported feeds. */
async function playContests(url) {
  const admin = await Client.signedIn(url, 'admin', ADMIN_PASSWORD);
  const ada = await admin.newContestant('ada@example.org', { affiliation: 'North School' });
  const answers = await admin.answers('sahara');
  const events = [];
  for (const rule of ['icpc', 'points']) {
    const iso = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();
    await admin.api('POST', '/contests', {
      slug: rule,
      name: rule,
      rule,
      start: iso(-60),
      freeze: iso(-30),
      end: iso(600),
      problems: ['sahara'],
    });
    for (const outputs of [{ small: 'wrong' }, { small: answers.small }, answers])
      await ada.submit(`${rule}/sahara`, outputs);
    await admin.api('PATCH', `/contests/${rule}`, { end: iso(0) });
    await admin.api('PATCH', `/contests/${rule}/results`, { thawed: rule === 'icpc' });
    const feed = await admin.api('GET', `/contests/${rule}/event-feed`);
    events.push(
      ...feed.text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
  }
  return events;
}

export const exportedFeeds = {
  name: 'Exported events against the Contest API schemas',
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
      return (await playContests(server.url)).map((event) => {
        // The feed's own schema takes any kind of object as data, so each is held to its kind's schema too.
        const isValid =
          ajv.validate('event-feed.json', event) && ajv.validate(`${event.type?.replace(/s$/, '')}.json`, event.data);
        return { name: `${event.type} ${event.id}`, disagreement: isValid ? null : ajv.errorsText() };
      });
    } finally {
      await server.pressCtrlC();
      rmSync(data, { recursive: true });
    }
  },
};
