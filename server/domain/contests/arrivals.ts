import { type App, perApp } from '../../base/app.ts';
import type { Contest } from './contests.ts';
import { lastDeadline } from './schedule.ts';

/** Uploads whose last byte is in, and that are not yet recorded or refused. */
const arrivalsOf = perApp(() => new Set<{ contestId: number; at: number }>());

/** Returns the function to call once the upload is dealt with. */
export function noteArrival(app: App, contestId: number, at: number): () => void {
  const arrival = { contestId, at };
  arrivalsOf(app).add(arrival);
  return () => void arrivalsOf(app).delete(arrival);
}

/** Whether an upload that came in time is still being unpacked, and may yet change the results. */
export function hasArrivals(app: App, contest: Contest): boolean {
  return [...arrivalsOf(app)].some(({ contestId, at }) => contestId === contest.id && at < lastDeadline(app, contest));
}
