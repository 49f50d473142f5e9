import { refreshIn } from './refresh.ts';

const SPREAD_MS = 1000;
const AGAIN_MS = 3000;

// The browser's own clock may be wrong by any amount, so only its passing is used.
let offset = Number(document.body.dataset.now) - performance.now();

export function setServerTime(now: number): void {
  offset = now - performance.now();
}

export function startCountdowns(): void {
  const askedAt = new Map<string | undefined, number>();
  setInterval(() => {
    for (const timer of document.querySelectorAll<HTMLElement>('[data-until]')) {
      const seconds = Math.max(0, Math.ceil((Number(timer.dataset.until) - offset - performance.now()) / 1000));
      const twoDigits = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
      timer.textContent = `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
      // It asks until the page has moved on, as this clock may be a little ahead of the server's.
      if (seconds > 0 || performance.now() < (askedAt.get(timer.dataset.until) ?? -Infinity) + AGAIN_MS) continue;
      askedAt.set(timer.dataset.until, performance.now());
      // Everybody's countdown ends at once.
      refreshIn(Math.random() * SPREAD_MS);
    }
  }, 200);
}
