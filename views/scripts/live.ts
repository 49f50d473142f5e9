import { setServerTime } from './clock.ts';
import { refresh } from './refresh.ts';

/** The server sends the time every 20 s, so a longer silence means that the connection has died unnoticed. */
const SILENCE_MS = 45_000;
const LONGEST_DELAY_MS = 8000;

/**
 * Listens to the server while the tab is visible. A browser allows only six connections to a host, and streams
 * left open in hidden tabs would block uploads.
 */
export function listen(address: string): void {
  let source: EventSource | null = null;
  let timer: number | undefined;
  let failures = 0;
  let missedSomething = document.querySelector('.badge.pending') !== null;

  const close = (): void => {
    clearTimeout(timer);
    source?.close();
    source = null;
    missedSomething = true;
  };

  // An EventSource gives up for good after one error reply, such as a proxy's 502, so it is made anew.
  const retry = (): void => {
    close();
    failures += 1;
    timer = window.setTimeout(open, Math.min(LONGEST_DELAY_MS, 250 * 2 ** failures) * (0.5 + Math.random()));
  };

  const open = (): void => {
    if (source || document.hidden) return;
    source = new EventSource(address);
    source.addEventListener('error', retry);
    source.addEventListener('open', () => {
      failures = 0;
      if (missedSomething) void refresh();
    });
    source.addEventListener('time', ({ data }) => {
      setServerTime(Number(data));
      clearTimeout(timer);
      timer = window.setTimeout(retry, SILENCE_MS);
    });
    source.addEventListener('refresh', () => void refresh());
  };

  document.addEventListener('visibilitychange', () => (document.hidden ? close() : open()));
  addEventListener('pagehide', close);
  addEventListener('pageshow', open);
  open();
}
