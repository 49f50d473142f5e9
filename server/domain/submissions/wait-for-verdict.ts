import { getOrInsert } from '../../../common/maps.ts';
import { type App, perApp } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import type { User } from '../accounts/users.ts';
import { followChanges } from '../changes.ts';
import { type OpenedSubmission, openSubmission } from './opened-submission.ts';

const waitersOf = perApp((app) => {
  const waiters = new Map<number, Set<() => void>>();
  const wake = (submissionId: number): void => {
    for (const done of waiters.get(submissionId) ?? []) done();
  };
  followChanges(app, (changes) => {
    for (const { contestantId, subjectId } of changes) if (contestantId) wake(subjectId);
    if (changes.some(({ kind }) => kind === 'contest')) [...waiters.keys()].forEach(wake);
  });
  return waiters;
});

/** Resolves when the submission may have changed, the time is up, or the client has gone. */
function nextChangeTo(app: App, submissionId: number, ms: number, client: Client): Promise<void> {
  const waiters = waitersOf(app);
  const waiting = getOrInsert(waiters, submissionId, () => new Set());
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      client.off('close', done);
      waiting.delete(done);
      if (waiting.size === 0) waiters.delete(submissionId);
      resolve();
    };
    const timer = setTimeout(done, ms);
    client.once('close', done);
    waiting.add(done);
  });
}

/** Waits only for what the user may see, so that not even the reply's timing reveals a hidden verdict. */
export async function openOnceJudged(
  app: App,
  user: User,
  id: number,
  ms: number,
  client: Client,
  isEnough = (_opened: OpenedSubmission): boolean => true,
): Promise<OpenedSubmission> {
  for (const giveUpAt = performance.now() + ms; ; ) {
    const opened = openSubmission(app, user, id);
    const left = giveUpAt - performance.now();
    const isSettled = opened.outputs.every(({ verdict, isWithheld }) => verdict || isWithheld);
    if ((isSettled && isEnough(opened)) || left <= 0) return opened;
    await nextChangeTo(app, id, left, client);
    if (client.closed) return opened;
  }
}
