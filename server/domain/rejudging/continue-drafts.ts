import type { App } from '../../base/app.ts';
import { inSteps } from '../../base/in-steps.ts';
import { followChanges } from '../changes.ts';
import { openRejudge } from '../judging/rejudges.ts';
import { applyOwedEffects } from './owed-effects.ts';
import { advance } from './prepare-draft.ts';
import { settle } from './settle-draft.ts';
import { isBeingApplied, switchSome } from './switch-judgings.ts';

const isAnythingOwed = ({ db }: App): boolean =>
  db.connection.open && db.exists('SELECT 1 FROM owed_effects UNION ALL SELECT 1 FROM switches');

/** Returns whether more may be left. */
function applyNextStep(app: App): boolean {
  const problemId = applyOwedEffects(app) ?? switchSome(app);
  // The problem's next draft may have been waiting for this one.
  if (problemId && !isBeingApplied(app, problemId) && !openRejudge(app, problemId)) advance(app, problemId);
  return problemId !== null;
}

/** Goes on with whatever the last stop cut short, and then with each draft whose wait is over. */
export function continueDrafts(app: App): void {
  let isApplying = false;
  const applyAll = async (): Promise<void> => {
    if (isApplying) return;
    isApplying = true;
    while (isAnythingOwed(app)) await inSteps(app, 'Applying a draft', () => applyNextStep(app));
    isApplying = false;
  };
  followChanges(app, (changes) => {
    if (changes.some(({ kind }) => kind === 'applying')) void applyAll();
    const rejudged = changes.filter(({ kind }) => kind === 'rejudge').map(({ subjectId }) => subjectId);
    for (const problemId of new Set(rejudged)) queueMicrotask(() => void settle(app, problemId));
  });
  void applyAll();
  app.db.transaction(() => {
    for (const problemId of app.db.column<number>('SELECT problem_id FROM drafts')) advance(app, problemId);
  });
}
