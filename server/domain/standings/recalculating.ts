// A change that reaches very many contestants is applied in steps. No board is built meanwhile, so nobody sees half of it.

import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { isStalled } from '../../base/in-steps.ts';
import { Refusal } from '../../base/refusal.ts';
import { nextChange } from '../changes.ts';

export const RECALCULATING = 'recalculating';
/** A step that cannot be written leaves nothing in the log, so a wait for it looks up this often. */
const STALL_CHECK_MS = 250;
const RETRY_SECONDS = 5;

export const hasOwedEffects = ({ db }: App, contestId: number): boolean =>
  db.exists('SELECT 1 FROM owed_effects WHERE contest_id = ?', contestId);

/** Resolves to true after the last step, or to false as soon as one cannot be written. */
export async function untilEffectsApplied(app: App, contestId: number): Promise<boolean> {
  while (app.db.connection.open && !isStalled(app) && hasOwedEffects(app, contestId))
    await nextChange(app, 'applying', STALL_CHECK_MS);
  return app.db.connection.open && !hasOwedEffects(app, contestId);
}

export const recalculating = (): Refusal =>
  new Refusal(
    503,
    RECALCULATING,
    say('The scoreboard is being recalculated. Try again in a moment, and tell an admin if this lasts.'),
  ).retryAfter(RETRY_SECONDS);
