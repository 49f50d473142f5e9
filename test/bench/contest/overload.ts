import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import { PASSWORD } from '../../support/client.ts';
import { ms, report, spread, whole } from './figures.ts';
import { call, steadilyDuring, timed } from './http.ts';
import { pageTimesDuring, problemPath, upload } from './traffic.ts';

const CROWD = 2000;
const READERS = 6000;

/** They all connect and sign in at one instant. Pages are timed for the first seconds, which are the worst. */
export async function storm(site) {
  const { url } = site;
  const signIn = ({ username }) =>
    call(`${url}/sign-in`, {
      method: 'POST',
      headers: { origin: url, 'content-type': 'application/x-www-form-urlencoded' },
      body: `${new URLSearchParams({ username, password: PASSWORD })}`,
      status: 303,
      isNew: true,
    });
  let signingIn;
  const times = await pageTimesDuring(site, async () => {
    const crowd = [...site.leaders, ...site.others].slice(0, CROWD);
    signingIn = timed(async () => {
      const all = [];
      // A few in each turn, or this process would itself keep its pages waiting.
      for (const person of crowd) if (all.push(signIn(person)) % 20 === 0) await new Promise(setImmediate);
      await Promise.all(all);
    });
    await sleep(5000);
  });
  report(`Pages while ${whole(CROWD)} sign in`, spread(times));
  report('  all are in after', ms(await signingIn));
}

/** Far more pages are asked for than can be served, while ten uploads a second arrive on new connections. */
export async function overload(site) {
  const { url, others, seconds } = site;
  const reading = autocannon({
    url: url + problemPath(0),
    headers: others[0].browser,
    connections: READERS,
    duration: 8 + seconds,
    timeout: 60,
    workers: 1,
  });
  await sleep(8000);
  const times = await steadilyDuring(
    10,
    () => upload({ ...site, isNew: true }),
    () => reading,
  );
  const { errors, statusCodeStats } = await reading;
  assert.deepEqual(
    [errors, Object.keys(statusCodeStats).filter((status) => !['200', '503'].includes(status))],
    [0, []],
  );
  report(
    `${whole(READERS)} readers at once`,
    `${whole(statusCodeStats[200].count)} pages, ${whole(statusCodeStats[503]?.count ?? 0)} put off with 503`,
  );
  report('Uploads meanwhile', spread(times));
}
