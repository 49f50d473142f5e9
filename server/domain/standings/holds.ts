// A change that takes several transactions holds its contest's standings, so that nobody reads half of it.

import { setTimeout as sleep } from 'node:timers/promises';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { perApp } from '../../base/app.ts';
import { isStalled } from '../../base/in-steps.ts';
import { Refusal } from '../../base/refusal.ts';

export const RECALCULATING = 'recalculating';
const LOOK_EVERY_MS = 250;
const RETRY_SECONDS = 5;

const holdsOf = perApp(() => new Map<number, Promise<unknown>>());

export function addHold(app: App, contestId: number, done: Promise<void>): void {
  const holds = holdsOf(app);
  const hold: Promise<unknown> = Promise.all([holds.get(contestId), done]).then(
    () => holds.get(contestId) === hold && holds.delete(contestId),
  );
  holds.set(contestId, hold);
}

export const isHeld = (app: App, contestId: number): boolean => holdsOf(app).has(contestId);

/** For work in the background, which can wait for as long as a disk is full. */
export async function untilReleased(app: App, contestId: number): Promise<void> {
  while (isHeld(app, contestId)) await holdsOf(app).get(contestId);
}

/** For requests. Waits while the change goes on, and resolves to false as soon as it cannot be written. */
export async function isReleasedSoon(app: App, contestId: number): Promise<boolean> {
  while (isHeld(app, contestId) && !isStalled(app))
    await Promise.race([holdsOf(app).get(contestId), sleep(LOOK_EVERY_MS, null, { ref: false })]);
  return !isHeld(app, contestId);
}

export const recalculating = (): Refusal =>
  new Refusal(
    503,
    RECALCULATING,
    say('The scoreboard is being recalculated. Try again in a moment, and tell an admin if this lasts.'),
  ).retryAfter(RETRY_SECONDS);
