import { setTimeout as sleep } from 'node:timers/promises';
import { ms, percentile, report } from '../contest/figures.ts';
import { call, timed } from '../contest/http.ts';

const MAX_HOLD_MS = 250;
/** The median counts, as a busy host delays a reply now and then whatever the server does. */
export const RUNS = 3;

/** The longest that /healthz takes while a case is dealt with, which is at least how long the thread was held. */
async function measure(site, send) {
  let isDone = false;
  let longest = 0;
  const poll = async () => {
    while (!isDone) {
      longest = Math.max(longest, await timed(() => call(`${site.url}/healthz`)));
      await sleep(1);
    }
  };
  const start = performance.now();
  const sent = send(site).finally(() => {
    isDone = true;
  });
  const [status] = await Promise.all([sent, poll()]);
  return { status, longest, took: performance.now() - start };
}

/** Each case is its name, the status that it must get, how to send it and, if it cannot be repeated, 1. */
export async function runCases(site, cases) {
  for (const [name, expected, send, times = RUNS] of cases) {
    const runs = [];
    while (runs.length < times) runs.push(await measure(site, send));
    const median = (figure: string) =>
      percentile(
        runs.map((run) => run[figure]),
        0.5,
      );
    const unexpected = runs.find(({ status }) => status !== expected);
    const faults = [
      ...(median('longest') > MAX_HOLD_MS ? [`HELD PAST ${MAX_HOLD_MS} ms`] : []),
      ...(unexpected ? [`ANSWERED ${unexpected.status}, NOT ${expected}`] : []),
    ];
    const holds = runs.map(({ longest }) => ms(longest).padStart(9)).join('');
    report(name, [holds.padEnd(9 * RUNS), `answered in ${ms(median('took'))}`, ...faults].join('   '));
    if (faults.length > 0) process.exitCode = 1;
  }
}
