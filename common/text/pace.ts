const SLICE_SECONDS = 0.005;

let sliceStart = 0;
let nextTurn: Promise<void> | null = null;

/**
 * Await this between bounded pieces of work, to give the event loop a turn when one is due.
 * All callers share one slice of time, so the loop waits no longer when many run at once.
 */
export function pace(): Promise<void> | null {
  if (nextTurn === null && process.uptime() - sliceStart >= SLICE_SECONDS) {
    nextTurn = new Promise((resolve) => {
      setImmediate(() => {
        nextTurn = null;
        sliceStart = process.uptime();
        resolve();
      });
    });
  }
  return nextTurn;
}
