import { cpus, loadavg } from 'node:os';
import { megabytes, report, whole } from './figures.ts';
import { flood } from './flood.ts';
import { live, searches, stalled } from './live.ts';
import { overload, storm } from './overload.ts';
import { lists, opening, problem, scoreboard, visitors } from './pages.ts';
import { peakBytesDuring, startBareExpress } from './processes.ts';
import { proxy } from './proxy.ts';
import { rejudge } from './rejudge.ts';
import { manyTests, relative, seedValues } from './relative.ts';
import { changes, ending, feed } from './results.ts';
import { seed } from './seed.ts';
import { withSite } from './site.ts';
import { start } from './start.ts';
import { largeUpload, uploads, verdict } from './uploads.ts';

const USUAL = { contestants: 2000, submissions: 30_000 };

export const SCENARIOS = {
  start,
  uploads,
  verdict,
  scoreboard,
  visitors,
  problem,
  lists,
  'large-upload': largeUpload,
  opening,
  stalled,
  live,
  searches,
  flood,
  proxy,
  storm,
  overload,
  changes,
  feed,
  ending,
  rejudge,
  relative,
  'long-histories': (site) => relative(site, 5),
  'many-tests': manyTests,
};

/** Those that need a contest of another shape. */
const OWN_SEEDS = {
  // An audit judges equal outputs once, so here they differ.
  ending: (folder, size) => seed(folder, { ...size, kinds: USUAL.submissions }),
  rejudge: (folder, size) => seed(folder, { ...size, crowded: USUAL.submissions, kinds: USUAL.submissions }),
  relative: (folder) => seedValues(folder),
  'long-histories': (folder) => seedValues(folder, 100, 40),
  'many-tests': (folder) =>
    seedValues(
      folder,
      1,
      0,
      Array.from({ length: 10_000 }, (_, index) => `t${index}`),
    ),
};

/** Runs the chosen scenarios in turn against one server, so that memory adds up as it would in a contest. */
export async function benchmarkContest({ only, scale, contestants, seconds }) {
  const size = { contestants: contestants ?? USUAL.contestants * scale, submissions: USUAL.submissions * scale };
  console.log(
    `Contest: ${whole(size.contestants)} contestants, ${whole(size.submissions)} submissions, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`,
  );
  const bare = await startBareExpress();
  const runOn = (seeded, names: string[]) =>
    withSite(seeded, async (site) => {
      Object.assign(site, { seconds, bare });
      for (const name of names) {
        console.log(`\n${name} (load average ${loadavg()[0].toFixed(1)})`);
        if (name === 'start') await start(site);
        else report('Peak memory', megabytes(await peakBytesDuring(site.pid, () => SCENARIOS[name](site))));
      }
    });
  try {
    const named = Object.keys(SCENARIOS).filter((name) => only.includes(name));
    const together = named.filter((name) => !(name in OWN_SEEDS));
    if (together.length > 0) await runOn((folder) => seed(folder, size), together);
    for (const name of named.filter((one) => one in OWN_SEEDS))
      await runOn((folder) => OWN_SEEDS[name](folder, size), [name]);
  } finally {
    bare.stop();
  }
}
