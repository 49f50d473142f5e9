import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import { PASSWORD } from '../../support/client.ts';
import { besideBare, ms, percentile, report, spread, whole } from './figures.ts';
import { call, timed } from './http.ts';
import { INPUT, TEST } from './outputs.ts';
import { processorMsDuring } from './processes.ts';
import { CONTEST } from './seed.ts';
import { PAGES, pageTimesDuring, problemPath, visit, whileVerdictsArrive } from './traffic.ts';

const CONNECTIONS = 20;
const WARM_UP_SECONDS = 8;
const BARE_WARM_UP_SECONDS = 3;
const OPENING_CROWD = 2000;
const ARRIVAL_SECONDS = 30;
const VISITORS_BOARD = {
  ...PAGES.scoreboard,
  isRight: (html: string) => html.endsWith('</html>\n') && html.includes('class="rank">1<'),
};

/** Each connection goes round its own share of the contestants. */
async function load(url: string, people, page, seconds: number) {
  const requests = people.slice(0, 20_000).map(({ browser }, turn) => ({ path: page.path(turn), headers: browser }));
  let connected = 0;
  let start = 0;
  const result = await autocannon({
    url,
    connections: CONNECTIONS,
    duration: seconds,
    verifyBody: page.isRight,
    setupClient(client) {
      const share = connected++;
      client.setRequests(requests.filter((_, turn) => turn % CONNECTIONS === share));
      start = performance.now();
    },
  });
  assert.equal(result.errors + result.non2xx + result.mismatches, 0, `Some replies to ${page.path(0)} were wrong.`);
  return { count: result['2xx'], rate: (result['2xx'] * 1000) / (performance.now() - start) };
}

async function measure(site, name: string, page, during = (_site, main) => main()) {
  const people = page === VISITORS_BOARD ? site.others.map(() => ({ browser: {} })) : site.others;
  const html = await visit(site, people[0].browser, page, 0);
  await call(site.bare.url, { method: 'PUT', body: html });
  const run = async ({ url, pid }, seconds = site.seconds) => {
    let result;
    const { server } = await processorMsDuring(pid, async () => {
      result = await load(url, people, page, seconds);
    });
    return { rate: result.rate, each: (server / result.count).toFixed(2) };
  };
  const runOwn = async (seconds = site.seconds) => {
    let result;
    await during(site, async () => {
      result = await run(site, seconds);
    });
    return result;
  };
  await run(site.bare, BARE_WARM_UP_SECONDS);
  await runOwn(WARM_UP_SECONDS);
  const { text, own, bare } = await besideBare(runOwn, () => run(site.bare));
  report(name, text);
  report(
    '  processor time for each',
    `${own.each} ms, and ${bare.each} ms in bare Express, for ${whole(Buffer.byteLength(html) / 1000)} KB`,
  );
}

export const scoreboard = (site) => measure(site, 'With 50 verdicts a second', PAGES.scoreboard, whileVerdictsArrive);

export const visitors = (site) => measure(site, 'With 50 verdicts a second', VISITORS_BOARD, whileVerdictsArrive);

export const problem = (site) => measure(site, 'Problem page', PAGES.problem);

/** Each in turn signs in, however long the queue is by then, opens the contest and a problem and downloads its input. */
export async function opening(site) {
  const { url } = site;
  const crowd = [...site.leaders, ...site.others].slice(0, OPENING_CROWD);
  const arrive = async (turn: number) => {
    const signedIn = await call(`${url}/sign-in`, {
      method: 'POST',
      headers: { origin: url, 'content-type': 'application/x-www-form-urlencoded' },
      body: `${new URLSearchParams({ username: crowd[turn].username, password: PASSWORD })}`,
      status: 303,
    });
    const headers = { cookie: signedIn.headers['set-cookie'][0].split(';')[0] };
    assert((await call(url + CONTEST, { headers })).text.includes(problemPath(turn)));
    await visit(site, headers, PAGES.problem, turn);
    assert.equal((await call(`${url}${problemPath(turn)}/tests/${TEST}/input`, { headers })).text, INPUT);
  };
  let took = 0;
  const times = await pageTimesDuring(site, async () => {
    const inTurn = (_, turn: number) => sleep((turn * ARRIVAL_SECONDS * 1000) / crowd.length).then(() => arrive(turn));
    took = await timed(() => Promise.all(crowd.map(inTurn)));
  });
  report(`${whole(crowd.length)} sign in and download`, `${(took / 1000).toFixed(1)} s`);
  report('Pages meanwhile', spread(times));
}

/** Every list that grows with the contest, one request at a time: one that scans shows at the larger size. */
export async function lists({ url, others, admin }) {
  const [{ browser, username }] = others;
  const asked = [
    ...['', '/submissions', '/scoreboard?page=30', '/scoreboard?search=team+1'].map((path) => [
      CONTEST + path,
      browser,
    ]),
    ...[
      '',
      '/accounts',
      '/accounts?search=team1999',
      '/problems',
      '/problems/p1',
      '/submissions',
      '/submissions?contest=final&problem=p1&verdict=presentation-error',
      '/submissions?contest=practice&verdict=accepted',
      '/submissions?problem=sahara&contest=final',
      `/submissions?username=${username}&contest=final`,
      `/submissions?username=${username}&problem=p1&verdict=accepted`,
      '/contests',
      CONTEST,
      ...['contestants', 'results', 'messages'].map((page) => `${CONTEST}/${page}`),
    ].map((path) => [`/admin${path}`, admin.browser]),
  ];
  for (const [path, headers] of asked) {
    const times = [];
    let text = '';
    for (let run = 0; run < 5; run++)
      times.push(await timed(async () => ({ text } = await call(url + path, { headers }))));
    report(
      `${ms(percentile(times, 0.5))}, at worst ${ms(percentile(times, 1))}`,
      `${path}, ${whole(text.length / 1000)} KB`,
    );
  }
}
