import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../support/command.ts';
import { megabytes, ms, report, whole } from './figures.ts';
import { call, inParallel } from './http.ts';
import { peakBytesDuring, processorMsDuring, residentBytes } from './processes.ts';
import { CONTEST, PROBLEMS } from './seed.ts';
import { checkVerdict, problemPath, upload, whileVerdictsArrive } from './traffic.ts';

const WATCHERS = 5000;
const SEARCHES = 1500;
const STALLED = 50;
const MESSAGES = 1500;

async function openStream(url: string, path: string, { browser }) {
  const { hostname, port, host } = new URL(url);
  const socket = connect(Number(port), hostname).on('error', () => {});
  socket.write(`GET ${path} HTTP/1.1\r\nHost: ${host}\r\nCookie: ${browser.cookie}\r\n\r\n`);
  assert.match(String((await once(socket, 'data'))[0]), /^HTTP\/1.1 200/);
  return socket;
}

/** When every socket had read `text`. */
async function whenAllRead(sockets, text: string): Promise<number> {
  const wanted = Buffer.from(text);
  let waiting = sockets.length;
  let last = 0;
  for (const socket of sockets) {
    let tail = Buffer.alloc(0);
    socket.on('data', function look(chunk) {
      if (chunk.includes(wanted) || Buffer.concat([tail, chunk.subarray(0, wanted.length)]).includes(wanted)) {
        socket.off('data', look);
        waiting = waiting - 1;
        last = performance.now();
      }
      tail = chunk.subarray(-wanted.length);
    });
  }
  await until('every scoreboard to show the verdict', () => waiting === 0);
  return last;
}

/** Signed-in contestants watch the first page while verdicts arrive, and each leader in turn solves the last problem. */
export async function live(site) {
  const { url, others, leaders } = site;
  const sockets = [];
  const delays = [];
  try {
    await inParallel(
      50,
      (turn) => turn < WATCHERS,
      async (turn) => sockets.push(await openStream(url, `${CONTEST}/live?board=1`, others[turn % others.length])),
    );
    await whileVerdictsArrive(site, async () => {
      await sleep(2000);
      for (const [index, person] of leaders.entries()) {
        // Each falls at another point of the server's beat.
        await sleep(500 + index * 100);
        const solvedAll = `${person.affiliation}</bdi></small></th><td class=\\"total\\">${PROBLEMS.length}<`;
        const seen = whenAllRead(sockets, solvedAll);
        const start = performance.now();
        await checkVerdict(
          site,
          await upload(site, { person, path: problemPath(PROBLEMS.length - 1), verdict: 'accepted' }),
        );
        delays.push((await seen) - start);
      }
    });
  } finally {
    for (const socket of sockets) socket.destroy();
  }
  report(`Upload to the last of ${whole(WATCHERS)} boards`, delays.map(ms).join(', '));
}

/** Every watcher has a search of their own, so that no two share a page. */
export async function searches(site) {
  const { url, others, leaders, pid, seconds } = site;
  const shareOfACore = async (during) => {
    const { server } = await processorMsDuring(pid, () => during(() => sleep(seconds * 1000)));
    return `${whole(server / seconds / 10)}%`;
  };
  const shares = async () =>
    `${await shareOfACore((wait) => wait())} of a core when quiet, ` +
    `${await shareOfACore((wait) => whileVerdictsArrive(site, wait))} while verdicts arrive`;
  // Letter case makes searches differ that all match everybody.
  const searchOf = (turn: number) =>
    [...'university '].map((letter, place) => ((turn >> place) & 1 ? letter.toUpperCase() : letter)).join('') +
    (turn >> 10 || '');
  const sockets = [];
  try {
    report('No live boards', await shares());
    const path = (turn: number) => `${CONTEST}/live?board=1&search=${encodeURIComponent(searchOf(turn))}`;
    await inParallel(
      50,
      (turn) => turn < SEARCHES,
      async (turn) => sockets.push((await openStream(url, path(turn), others[turn % others.length])).resume()),
    );
    // Their first pages are not part of the steady cost.
    await sleep(5000);
    report(`${whole(SEARCHES)} searches`, await shares());
    const start = performance.now();
    const seen = whenAllRead(sockets, 'Renamed');
    await call(`${url}/api/v1/users/${leaders[0].username}`, {
      method: 'PATCH',
      headers: site.admin.api,
      body: JSON.stringify({ name: 'Renamed', affiliation: 'University 1' }),
      status: 204,
    });
    report('A change to the last of them', ms((await seen) - start));
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}

/** Announcements fill streams that nobody reads faster than a scoreboard would. The server must drop them. */
export async function stalled({ url, others, admin, pid }) {
  const sockets = await Promise.all(
    others.slice(0, STALLED).map(async (person) => (await openStream(url, '/contests/practice/live', person)).pause()),
  );
  const body = JSON.stringify({ text: '語'.repeat(2000) });
  const announce = () =>
    call(`${url}/api/v1/contests/practice/messages`, { method: 'POST', headers: admin.api, body, status: 201 });
  const before = residentBytes(pid);
  try {
    const peak = await peakBytesDuring(pid, () => inParallel(1, (turn) => turn < MESSAGES, announce));
    for (const socket of sockets) socket.resume();
    await until('the stalled streams to be dropped', () => sockets.every((socket) => socket.closed), 10_000);
    const owed = megabytes(STALLED * MESSAGES * Buffer.byteLength(body));
    report(
      `${STALLED} stalled streams`,
      `all dropped; memory rose ${megabytes(peak - before)} while ${owed} was due to them`,
    );
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}
