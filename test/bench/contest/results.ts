import assert from 'node:assert/strict';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { runCommand } from '../../support/command.ts';
import { megabytes, ms, report, spread, whole } from './figures.ts';
import { call, steadilyDuring, timed } from './http.ts';
import { peakBytesDuring } from './processes.ts';
import { CONTEST } from './seed.ts';
import { PAGES, pageTimesDuring } from './traffic.ts';

/** Contestants. A larger contest's audit takes minutes, and in proportion. */
const MAX_AUDITED = 5000;

const change = ({ url, admin }, method: string, path: string, fields: object) =>
  fetch(`${url}/api/v1${CONTEST}${path}`, {
    method,
    headers: { 'content-type': 'application/json', ...admin.api },
    body: JSON.stringify(fields),
  }).then(async (reply) => assert(reply.ok, await reply.text()));

/** Up to the blank line that ends a replay, or the end of a download. */
async function countEvents(address: string, headers): Promise<number> {
  const input = Readable.fromWeb((await fetch(address, { headers })).body);
  let events = 0;
  for await (const line of createInterface({ input })) {
    if (!line) break;
    events += 1;
  }
  input.on('error', () => {}).destroy();
  assert(events > 1, `${address} is no feed.`);
  return events;
}

async function readFeed(site, what: string, path: string) {
  let events = 0;
  let took = 0;
  let times = [];
  const peak = await peakBytesDuring(site.pid, async () => {
    const read = async () => {
      took = await timed(async () => {
        events = await countEvents(site.url + path, site.admin.api);
      });
    };
    times = await pageTimesDuring(site, read, [PAGES.scoreboard]);
  });
  report(what, `${whole(events)} events in ${ms(took)}, within ${megabytes(peak)}`);
  report('  scoreboards meanwhile', spread(times));
}

/** The first follower waits for the feed to be stored. */
export async function feed(site) {
  report('Pages with no follower', spread(await pageTimesDuring(site, () => sleep(3000))));
  for (const what of ['The first follower', 'The next follower'])
    await readFeed(site, what, `/ccs${CONTEST}/event-feed`);
}

/** What an organiser may do in the middle of a contest. */
export async function changes(site) {
  const later = new Date(Date.now() + 3 * 3600_000).toISOString();
  const times = await pageTimesDuring(site, async () => {
    await change(site, 'PATCH', '', { end: later });
    await call(`${site.url}/api/v1${CONTEST}/scoreboard`);
  });
  report('Pages during a change of settings', spread(times));
}

/** The contest ends, is downloaded, archived and audited, and is then deleted. */
export async function ending(site) {
  await change(site, 'PATCH', '', { end: new Date().toISOString() });
  await change(site, 'PATCH', '/results', { answersPublished: true });
  await call(`${site.url}/api/v1${CONTEST}/scoreboard`);
  await readFeed(site, 'The feed as a download', `/api/v1${CONTEST}/event-feed`);
  for (const name of ['results.json', 'results.csv']) {
    let took = 0;
    const download = async () => {
      took = await timed(async () => (await fetch(`${site.url}${CONTEST}/${name}`)).body.pipeTo(new WritableStream()));
    };
    const times = await pageTimesDuring(site, download, [PAGES.scoreboard]);
    report(`${name}, in ${ms(took)}`, `scoreboards meanwhile: ${spread(times)}`);
  }
  const archive = join(site.folder, 'archive');
  for (const args of site.others.length > MAX_AUDITED
    ? []
    : [
        ['archive', 'final', archive],
        ['audit', archive],
      ]) {
    const took = await timed(async () => {
      const { code, stdout, stderr } = await runCommand(args, { env: { LINEJUDGE_DATA: site.folder } });
      assert.equal(code, 0, (stdout + stderr).slice(-2000));
    });
    report(`linejudge ${args[0]}`, ms(took));
  }
  const otherPage = () => call(`${site.url}/contests/practice/scoreboard`);
  const times = await steadilyDuring(100, otherPage, async () => {
    await change(site, 'DELETE', '', {});
    await sleep(10_000);
  });
  report('Pages in the 10 s after a deletion', spread(times));
}
