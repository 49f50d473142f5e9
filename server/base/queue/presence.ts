import { HEARTBEAT_MS, type Heartbeat, type SlowJob, type WorkerStatus } from '../../../common/jobs.ts';
import type { LanguageId } from '../../../common/programs/program.ts';

const ABSENT_AFTER_MS = 3 * HEARTBEAT_MS;
/** A job that only an absent worker can do waits this long for it. */
const EXPECTED_BACK_MS = 5 * 60_000;

/** The workers that have been heard from. */
export class Workers {
  private readonly heard = new Map<string, Heartbeat & { at: number }>();
  private readonly startedAt = performance.now();

  hear(heartbeat: Heartbeat): void {
    this.heard.set(heartbeat.worker.id, { ...heartbeat, at: performance.now() });
    for (const [id, { at }] of this.heard) if (performance.now() - at > EXPECTED_BACK_MS) this.heard.delete(id);
  }

  present(): WorkerStatus[] {
    return this.recent().map(({ worker }) => worker);
  }

  slowJobs(): SlowJob[] {
    return this.recent().flatMap(({ slowJobs, at }) =>
      slowJobs.map(({ key, ageMs }) => ({ key, ageMs: Math.round(ageMs + performance.now() - at) })),
    );
  }

  /** How many of a job's outputs are done. */
  progressOf(key: string): number {
    return Math.max(0, ...this.recent().map(({ progress }) => progress?.[key] ?? 0));
  }

  /** Whether an isolated worker is here or expected back. Before any worker has spoken, one may be about to. */
  mightIsolate(): boolean {
    return this.heard.size === 0 || [...this.heard.values()].some(({ worker }) => worker.isolated);
  }

  private recent(): (Heartbeat & { at: number })[] {
    return [...this.heard.values()].filter(({ at }) => performance.now() - at < ABSENT_AFTER_MS);
  }

  /** Just after a start, not every worker has spoken yet. */
  mightRun(languages: LanguageId[]): boolean {
    const isEarly = performance.now() - this.startedAt < ABSENT_AFTER_MS;
    return (
      isEarly ||
      [...this.heard.values()].some(({ worker }) => languages.every((language) => worker.languages.includes(language)))
    );
  }
}
