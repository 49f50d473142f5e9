import { loadavg } from 'node:os';
import { seed } from '../contest/seed.ts';
import { withSite } from '../contest/site.ts';
import { BACKLOG_CASES } from './backlog-cases.ts';
import { CASES } from './cases.ts';
import { DOWNLOAD_CASES, ENDED_DOWNLOAD_CASES } from './download-cases.ts';
import { ERASING_CASES } from './erasing-cases.ts';
import { HEURISTIC_CASES, seedHeuristicContest } from './heuristic-cases.ts';
import { HISTORY_CASES, seedLongHistories } from './history-cases.ts';
import { RUNS, runCases } from './measure.ts';
import { addContestWithFigures, ROLE_CASES } from './role-cases.ts';
import { addStaff } from './senders.ts';
import { SITE_CASES } from './site-cases.ts';

/** Sends the worst shapes of input to the real server, and fails if one holds its thread for too long. */
export async function benchmarkStalls({ scale }: { scale: number }) {
  // Making their archives takes seconds, which no other benchmark should pay.
  const uploads = await import('./upload-cases.ts');
  const parsed = await import('./parsed-cases.ts');
  const authoring = await import('./authoring-cases.ts');
  const lessons = await import('./lesson-cases.ts');
  console.log(`\nstalls (load average ${loadavg()[0].toFixed(1)}): the longest hold in each of ${RUNS} runs`);
  await withSite(seedLongHistories, (site) => runCases(site, HISTORY_CASES));
  await withSite(seedHeuristicContest, (site) => runCases(site, HEURISTIC_CASES));
  await withSite(
    (folder) => seed(folder, { contestants: 2000 * scale, submissions: 30_000 * scale }),
    async (site) => {
      await addStaff(site);
      await uploads.addWideContest(site);
      await addContestWithFigures(site);
      await runCases(site, [
        ...uploads.UPLOAD_CASES,
        ...parsed.PARSED_CASES,
        ...authoring.AUTHORING_CASES,
        ...lessons.LESSON_CASES,
        ...DOWNLOAD_CASES,
        ...SITE_CASES,
        ...CASES,
        ...ENDED_DOWNLOAD_CASES,
        ...ROLE_CASES,
        ...ERASING_CASES,
        ...parsed.LARGE_IMPORTS,
        ...BACKLOG_CASES,
        ...lessons.LESSON_STARTS,
      ]);
    },
  );
}
