import { type Judge, perJudge } from '../../base/judge.ts';
import type { Contest } from './contests.ts';
import { lastDeadline } from './schedule.ts';

/** Uploads whose last byte is in, and that are not yet recorded or refused. */
const arrivalsOf = perJudge(() => new Set<{ contestId: number; at: number }>());

/** Returns the function to call once the upload is dealt with. */
export function noteArrival(judge: Judge, contestId: number, at: number): () => void {
  const arrival = { contestId, at };
  arrivalsOf(judge).add(arrival);
  return () => void arrivalsOf(judge).delete(arrival);
}

/** Whether an upload that came in time is still being unpacked, and may yet change the results. */
export function hasArrivals(judge: Judge, contest: Contest): boolean {
  return [...arrivalsOf(judge)].some(
    ({ contestId, at }) => contestId === contest.id && at < lastDeadline(judge, contest),
  );
}
