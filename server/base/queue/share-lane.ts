import { type JobSource, LANE_SLOTS, type Lane, type QueueName, SPARE_JOBS } from '../../../common/jobs.ts';
import { frequencies } from '../../../common/maps.ts';
import type { Database } from '../database/database.ts';

/** How many of a lane's spare jobs one party may have on each worker. */
const SPARE_JOBS_OF_A_PARTY = 4;

/** The jobs of one problem in one contest, or outside any. */
export interface Workload extends JobSource {
  contestId: number;
  problemId: number;
  oldestId: number;
}

/** A job that the workers have been handed. */
export interface Handed {
  source: JobSource | undefined;
  queue: QueueName;
}

// `lane <> 'quick'` lets SQLite use the partial index.
const IN_LANE = "lane = @lane AND lane <> 'quick' AND needs_isolation <= @isolation";
const WORKLOADS = `SELECT party, contest_id || '/' || problem_id AS workload, contest_id AS contestId,
    problem_id AS problemId, min(id) AS oldestId
  FROM jobs INDEXED BY jobs_by_source WHERE ${IN_LANE} GROUP BY party, contest_id, problem_id`;
// A contestant has only one job under way, so that one contestant cannot fill the slots of a contest.
// A drawing with a slow mask moves to the lane of such verdicts, and must not count against them there.
const UNSENT = `SELECT key FROM jobs j INDEXED BY jobs_by_source
  WHERE ${IN_LANE} AND party = @party AND contest_id = @contestId AND problem_id = @problemId
    AND key NOT IN (SELECT value FROM json_each(@sent))
    AND NOT EXISTS (SELECT 1 FROM jobs INDEXED BY jobs_by_owner
      WHERE lane = @lane AND owner_id = j.owner_id AND id < j.id AND party = @party AND needs_isolation <= @isolation
        AND (kind <> 'drawing' OR j.kind = 'drawing'))
  ORDER BY id LIMIT @most`;

/** The jobs that wait in a lane, without those that need an isolated worker while there is none. */
export class Backlog {
  private readonly scope: { lane: Lane; isolation: number };

  constructor(
    private readonly db: Database,
    lane: Lane,
    hasIsolation: boolean,
  ) {
    this.scope = { lane, isolation: Number(hasIsolation) };
  }

  workloads(): Workload[] {
    return this.db.all(WORKLOADS, this.scope);
  }

  /** The keys of a workload's next jobs. */
  unsent({ party, contestId, problemId }: Workload, sent: string[], most: number): string[] {
    return this.db.column(UNSENT, { ...this.scope, party, contestId, problemId, sent: JSON.stringify(sent), most });
  }
}

function tally(jobs: Handed[], level: keyof JobSource): (source: JobSource) => number {
  const counts = frequencies(jobs.map(({ source }) => source?.[level]));
  return (source) => counts.get(source[level]) ?? 0;
}

/**
 * Whose job is handed over next, and by which queue. A lane's own queue gets no more jobs than the workers take from it
 * at once, so nothing waits there behind a slow job. A workload's first job, and its even share of the rest, go by the
 * spare queue, and take turns at the slots inside a worker.
 */
export function nextInTurn(
  lane: Lane,
  workers: number,
  waiting: Workload[],
  handed: Handed[],
): { workload: Workload; queue: QueueName } | null {
  const slots = LANE_SLOTS[lane] * workers;
  const spare = handed.filter(({ queue }) => queue !== lane);
  const hasRoom = handed.length - spare.length < slots;
  const ofParty = tally(handed, 'party');
  const ofWorkload = tally(handed, 'workload');
  const spareOfParty = tally(spare, 'party');
  const rivals = new Set([...waiting, ...handed.map(({ source }) => source)].map((source) => source?.workload));
  const evenShare = Math.floor(slots / rivals.size);
  const goesBySpare = (one: Workload): boolean =>
    spare.length < SPARE_JOBS * workers &&
    spareOfParty(one) < SPARE_JOBS_OF_A_PARTY * workers &&
    (ofWorkload(one) === 0 || (!hasRoom && ofWorkload(one) < evenShare));
  const [workload] = waiting
    .filter((one) => hasRoom || goesBySpare(one))
    .sort((a, b) => ofParty(a) - ofParty(b) || ofWorkload(a) - ofWorkload(b) || a.oldestId - b.oldestId);
  return workload ? { workload, queue: goesBySpare(workload) ? 'spare' : lane } : null;
}
