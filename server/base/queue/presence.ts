import { HEARTBEAT_MS, type WorkerStatus } from '../../../common/jobs.ts';
import type { LanguageId } from '../../../common/programs/program.ts';

const ABSENT_AFTER_MS = 3 * HEARTBEAT_MS;
/** A job that only an absent worker can do waits this long for it. */
const EXPECTED_BACK_MS = 5 * 60_000;

/** The workers that have been heard from. */
export class Workers {
  private readonly heard = new Map<string, { worker: WorkerStatus; at: number }>();
  private readonly startedAt = performance.now();

  hear(worker: WorkerStatus): void {
    this.heard.set(worker.id, { worker, at: performance.now() });
    for (const [id, { at }] of this.heard) if (performance.now() - at > EXPECTED_BACK_MS) this.heard.delete(id);
  }

  present(): WorkerStatus[] {
    return [...this.heard.values()]
      .filter(({ at }) => performance.now() - at < ABSENT_AFTER_MS)
      .map(({ worker }) => worker);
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
