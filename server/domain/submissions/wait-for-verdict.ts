import type { Response } from 'express';
import { type App, perApp } from '../../base/app.ts';

const waitersOf = perApp((app) => {
  const waiters = new Map<number, Set<() => void>>();
  const wake = (submissionId: number): void => {
    const waiting = waiters.get(submissionId);
    const judged = 'SELECT 1 FROM judgings WHERE submission_id = ? AND current AND verdict IS NOT NULL';
    if (waiting && app.db.exists(judged, submissionId)) for (const done of waiting) done();
  };
  app.events.on('submission', ({ submissionId }) => wake(submissionId));
  app.events.on('contest', () => [...waiters.keys()].forEach(wake));
  return waiters;
});

/** Resolves when a pending submission is judged, the time is up, or the client has gone. */
export function waitForVerdict(app: App, submissionId: number, ms: number, response: Response): Promise<void> {
  const waiters = waitersOf(app);
  const waiting = waiters.get(submissionId) ?? new Set();
  waiters.set(submissionId, waiting);
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      response.off('close', done);
      waiting.delete(done);
      if (waiting.size === 0) waiters.delete(submissionId);
      resolve();
    };
    const timer = setTimeout(done, ms);
    response.on('close', done);
    waiting.add(done);
  });
}
