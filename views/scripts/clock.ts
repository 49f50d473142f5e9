import { durationWithDays } from '../../common/duration.ts';
import { refreshIn } from './refresh.ts';

const SPREAD_MS = 1000;
const AGAIN_MS = 3000;

// The browser's clock may be wrong by any amount, so only elapsed time is taken from it.
let offset = Number(document.body.dataset.now) - performance.now();

export function setServerTime(now: number): void {
  offset = now - performance.now();
}

const secondsUntil = (instant: string | undefined): number =>
  Math.max(0, Math.ceil((Number(instant) - offset - performance.now()) / 1000));

/** Runs the page's timers, and refreshes it when one ends or the server said that it would look different. */
export function startCountdowns(): void {
  const askedAt = new Map<string | undefined, number>();
  const refreshOncePast = (instant: string | undefined): void => {
    // Keeps refreshing until the page has changed, as this clock may be a little ahead of the server's.
    if (!instant || secondsUntil(instant) > 0 || performance.now() < (askedAt.get(instant) ?? -Infinity) + AGAIN_MS)
      return;
    askedAt.set(instant, performance.now());
    // Everybody's countdown ends at once, so the refreshes are spread out.
    refreshIn(Math.random() * SPREAD_MS);
  };
  setInterval(() => {
    refreshOncePast(document.getElementById('page')?.dataset.changesAt);
    for (const timer of document.querySelectorAll<HTMLElement>('[data-until]')) {
      timer.textContent = durationWithDays(document.documentElement.lang, 1000 * secondsUntil(timer.dataset.until));
      refreshOncePast(timer.dataset.until);
    }
  }, 200);
}
