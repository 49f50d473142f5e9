import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { ms, percentile, report } from '../contest/figures.ts';
import { call, timed } from '../contest/http.ts';
import { seed } from '../contest/seed.ts';
import { withSite } from '../contest/site.ts';
import { BACKLOG_CASES } from './backlog-cases.ts';
import { CASES } from './cases.ts';
import { DOWNLOAD_CASES, ENDED_DOWNLOAD_CASES } from './download-cases.ts';
import { ERASING_CASES } from './erasing-cases.ts';
import { addContestWithFigures, ROLE_CASES } from './role-cases.ts';

const LONGEST_HOLD_MS = 100;
/** The median counts, as a busy host delays a reply now and then whatever the server does. */
const RUNS = 3;

/** The longest that /healthz takes while a case is dealt with, which is at least how long the thread was held. */
async function measure(site, send) {
  let [isDone, longest] = [false, 0];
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

/** Sends the worst shapes of input to the real server, and fails if one holds its thread for too long. */
export function benchmarkStalls({ scale }: { scale: number }) {
  const size = { contestants: 2000 * scale, submissions: 30_000 * scale };
  return withSite(
    (folder) => seed(folder, size),
    async (site) => {
      // Making its archives takes seconds, which no other benchmark should pay.
      const uploads = await import('./upload-cases.ts');
      const parsed = await import('./parsed-cases.ts');
      console.log(`\nstalls (load average ${loadavg()[0].toFixed(1)}): the longest hold in each of ${RUNS} runs`);
      await uploads.addWideContest(site);
      await addContestWithFigures(site);
      for (const [name, expected, send] of [
        ...uploads.UPLOAD_CASES,
        ...parsed.PARSED_CASES,
        ...DOWNLOAD_CASES,
        ...CASES,
        ...ENDED_DOWNLOAD_CASES,
        ...ROLE_CASES,
        ...ERASING_CASES,
        ...parsed.LARGE_IMPORTS,
        ...BACKLOG_CASES,
      ]) {
        const runs = [];
        while (runs.length < RUNS) runs.push(await measure(site, send));
        const median = (figure: string) =>
          percentile(
            runs.map((run) => run[figure]),
            0.5,
          );
        const unexpected = runs.find(({ status }) => status !== expected);
        const faults = [
          ...(median('longest') > LONGEST_HOLD_MS ? [`HELD PAST ${LONGEST_HOLD_MS} ms`] : []),
          ...(unexpected ? [`ANSWERED ${unexpected.status}, NOT ${expected}`] : []),
        ];
        const holds = runs.map(({ longest }) => ms(longest).padStart(9)).join('');
        report(name, [holds, `answered in ${ms(median('took'))}`, ...faults].join('   '));
        if (faults.length > 0) process.exitCode = 1;
      }
    },
  );
}
