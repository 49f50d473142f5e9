import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { LANES } from '../../../common/jobs.ts';
import { type App, perApp } from '../../base/app.ts';
import { freeBytes } from '../../base/storage/disk.ts';
import { backlogAge, jobsOwed, judgeErrorCount, submissionsEver } from '../../domain/operations/health.ts';
import { openStreams } from '../live/streams.ts';

/** Every figure is read when Prometheus asks, so requests pay nothing for them. */
export const metricsOf = perApp((app: App) => {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const named = (name: string, help: string) => ({ name: `linejudge_${name}`, help, registers: [registry] });
  const gauges: [string, string, () => number][] = [
    ['workers', 'Workers heard from just now', () => app.dispatcher.workers().length],
    ['backlog_age_seconds', 'How long the oldest job has been owed', () => backlogAge(app) / 1000],
    ['judge_errors', 'Submissions whose current verdict is a judge error', () => judgeErrorCount(app)],
    ['disk_free_bytes', "Free space on the data folder's disk", () => freeBytes(app.settings.dataFolder)],
    ['open_streams', 'Pages listening for live updates', () => openStreams(app).size],
  ];
  for (const [name, help, read] of gauges) {
    new Gauge({
      ...named(name, help),
      collect() {
        this.set(read());
      },
    });
  }
  new Gauge({
    ...named('jobs_owed', 'Jobs that await their outcome'),
    labelNames: ['lane'],
    collect() {
      for (const lane of LANES) this.set({ lane }, jobsOwed(app, lane));
    },
  });
  new Counter({
    ...named('submissions_total', 'Submissions ever acknowledged'),
    collect() {
      this.reset();
      this.inc(submissionsEver(app));
    },
  });
  return registry;
});
