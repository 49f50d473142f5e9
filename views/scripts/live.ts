import { setServerTime } from './clock.ts';
import { refresh, refreshIn } from './refresh.ts';
import { streamSlot } from './stream-slots.ts';

/** The server sends the time every 20 s, so a longer silence means that the connection has died unnoticed. */
const SILENCE_MS = 45_000;
const MAX_DELAY_MS = 5000;
const POLL_MS = 3000;
/** News for everybody must not make everybody fetch at the same moment. */
const SPREAD_MS = 2000;

export type Connection = 'live' | 'lost' | 'polling';

/** Scripts listen here for `connection`, and for the stream's `board`, `own`, `message` and `unread`. */
const liveEvents = new EventTarget();

function emit(name: string, detail: unknown): void {
  liveEvents.dispatchEvent(new CustomEvent(name, { detail }));
}

export function onLive<Detail>(name: string, handle: (detail: Detail) => void): void {
  liveEvents.addEventListener(name, (event) => handle((event as CustomEvent<Detail>).detail));
}

/** Listens to the server while the page is visible. Streams left open elsewhere would block uploads. */
export function listen(address: string): void {
  let source: EventSource | null = null;
  let timer: number | undefined;
  let failures = 0;
  let missedSomething = false;

  const close = (state: Connection): void => {
    clearTimeout(timer);
    source?.close();
    source = null;
    missedSomething = true;
    emit('connection', state);
  };

  // An EventSource gives up for good after one error reply, such as a proxy's 502, so it is made anew.
  const retry = (): void => {
    close('lost');
    failures += 1;
    // The contest may be gone.
    if (failures === 2) void refresh();
    timer = window.setTimeout(adjust, Math.min(MAX_DELAY_MS, 250 * 2 ** failures) * (0.5 + Math.random()));
  };

  const expectSignOfLife = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(retry, SILENCE_MS);
  };

  const open = (): void => {
    const url = new URL(address, location.href);
    // On the first connection, the server can tell whether anything has changed since the page was drawn.
    if (!missedSomething) url.searchParams.set('since', document.body.dataset.drawnAt ?? '');
    source = new EventSource(url);
    expectSignOfLife();
    source.addEventListener('error', retry);
    source.addEventListener('open', () => {
      failures = 0;
      emit('connection', 'live');
      if (missedSomething) void refresh();
    });
    source.addEventListener('time', ({ data }) => {
      setServerTime(Number(data));
      expectSignOfLife();
    });
    source.addEventListener('refresh', ({ data }) =>
      JSON.parse(data) === 'now' ? void refresh() : refreshIn(Math.random() * SPREAD_MS),
    );
    for (const name of ['board', 'own', 'message', 'unread'])
      source.addEventListener(name, ({ data }) => emit(name, JSON.parse(data)));
  };

  const adjust = (): void => {
    if (!slot.isMine()) close('polling');
    else if (!source) open();
  };

  const slot = streamSlot(adjust);
  const claimIfVisible = (): void => (document.hidden ? slot.release() : slot.claim());
  document.addEventListener('visibilitychange', claimIfVisible);
  addEventListener('focus', claimIfVisible);
  addEventListener('pageshow', claimIfVisible);
  addEventListener('pagehide', slot.release);
  setInterval(() => !document.hidden && !slot.isMine() && refresh(), POLL_MS);
  claimIfVisible();
}
