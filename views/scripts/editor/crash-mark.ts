// A program that uses up the memory can take the page with it, in a browser that gives the sandbox no process of its own.
// The tab is therefore marked during a run, so that the page can say what happened once it is loaded again.

const MARK = 'program-running';

function withStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(sessionStorage);
  } catch {
    // Storage is turned off.
    return null;
  }
}

export function markRunning(isRunning: boolean): void {
  withStorage((storage) => (isRunning ? storage.setItem(MARK, location.pathname) : storage.removeItem(MARK)));
}

export const hasCrashed = withStorage((storage) => storage.getItem(MARK)) === location.pathname;

markRunning(false);
addEventListener('pagehide', () => markRunning(false));
