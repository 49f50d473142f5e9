import { cpus, loadavg } from 'node:os';
import { megabytes, report, whole } from './figures.ts';
import { flood } from './flood.ts';
import { live, searches, stalled } from './live.ts';
import { lists, opening, problem, scoreboard } from './pages.ts';
import { peakBytesDuring, startBareExpress } from './processes.ts';
import { rejudge } from './rejudge.ts';
import { relative, seedRelative } from './relative.ts';
import { ending, feed } from './results.ts';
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
  problem,
  lists,
  'large-upload': largeUpload,
  opening,
  stalled,
  live,
  searches,
  flood,
  feed,
  ending,
  rejudge,
  relative,
};

/** Runs the chosen scenarios in turn against one server, so that memory adds up as it would in a contest. */
export async function benchmarkContest({ only, scale, seconds }: { only: string[]; scale: number; seconds: number }) {
  const size = { contestants: USUAL.contestants * scale, submissions: USUAL.submissions * scale };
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
    const together = Object.keys(SCENARIOS).filter(
      (name) => only.includes(name) && !['ending', 'rejudge', 'relative'].includes(name),
    );
    if (together.length > 0) await runOn((folder) => seed(folder, size), together);
    // An audit judges equal outputs once, so here they differ.
    if (only.includes('ending'))
      await runOn((folder) => seed(folder, { ...size, kinds: USUAL.submissions }), ['ending']);
    // A rejudge covers one problem, so it gets a contest in which one problem has that many submissions.
    if (only.includes('rejudge'))
      await runOn(
        (folder) => seed(folder, { ...size, crowded: USUAL.submissions, kinds: USUAL.submissions }),
        ['rejudge'],
      );
    if (only.includes('relative')) await runOn(seedRelative, ['relative']);
  } finally {
    bare.stop();
  }
}
