import { contestById } from '../contests/contests.ts';
import { type Judge, perJudge } from '../judge.ts';
import { topUp } from './pools.ts';

/** A roster enters thousands at once, and one look at the pools serves them all. */
const GATHER_MS = 200;

const waitingOf = perJudge(() => new Set<number>());

export function topUpSoon(judge: Judge, contestId: number): void {
  const waiting = waitingOf(judge);
  if (waiting.has(contestId)) return;
  waiting.add(contestId);
  setTimeout(() => {
    waiting.delete(contestId);
    try {
      if (judge.db.connection.open) topUp(judge, contestById(judge, contestId));
    } catch (error) {
      judge.log.error({ err: error }, 'Personal inputs could not be ordered');
    }
  }, GATHER_MS).unref();
}

export function keepPoolsFull(judge: Judge): void {
  const look = ({ contestId }: { contestId: number }): void => topUpSoon(judge, contestId);
  judge.events.on('contest', look).on('contestant', look);
  for (const contestId of judge.db.column<number>('SELECT id FROM contests WHERE personal_inputs')) look({ contestId });
}
