import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

// Not fetch: the load shares the judge's cores, and this costs a fraction of it. Idle sockets go before the server ends them.
const agent = new Agent({ keepAlive: true, timeout: 3000 });

/** Resolves to the reply's text and headers, and rejects unless it has the status expected. */
export function call(
  url: string,
  { method = 'GET', headers = {}, body = undefined, status = 200, isNew = false } = {},
) {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, headers, agent: isNew ? false : agent }, (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
      response.on('end', () => {
        const text = Buffer.concat(chunks).toString();
        if ([status].flat().includes(response.statusCode))
          resolve({ text, headers: response.headers, status: response.statusCode });
        else reject(new Error(`${method} ${url} answered ${response.statusCode}: ${text.slice(0, 300)}`));
      });
    });
    sent.on('error', reject).end(body);
  });
}

export async function json(url: string, options = {}) {
  return JSON.parse((await call(url, options)).text);
}

/** `clients` take turns at `work`, each starting again as soon as it is done, while `goOn` says so. */
export async function inParallel(clients: number, goOn: (turn: number) => boolean, work: (turn: number) => unknown) {
  let turns = 0;
  const client = async () => {
    while (goOn(turns)) await work(turns++);
  };
  await Promise.all(Array.from({ length: clients }, client));
  return turns;
}

export function forSeconds(seconds: number) {
  const end = performance.now() + seconds * 1000;
  return () => performance.now() < end;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Starts `work` at a steady rate, however slow the replies, until `main` is done. Resolves to each one's time in ms. */
export async function steadilyDuring(perSecond: number, work: (turn: number) => unknown, main: () => unknown) {
  let isDone = false;
  const started = [];
  const pace = async () => {
    for (const start = performance.now(); !isDone; ) {
      const one = timed(() => work(started.length));
      one.catch(() => {});
      started.push(one);
      await sleep(Math.max(0, start + (started.length * 1000) / perSecond - performance.now()));
    }
  };
  const pacing = pace();
  try {
    await main();
  } finally {
    isDone = true;
  }
  await pacing;
  return Promise.all(started);
}
