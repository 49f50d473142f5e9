import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Logger } from 'pino';

const STEADY_AFTER_MS = 5000;

/** Starts a child process again whenever it ends. The returned function ends it for good. */
export function supervise(
  name: string,
  log: Logger,
  start: () => ChildProcess,
  end: (child: ChildProcess) => void,
): () => Promise<void> {
  let child: ChildProcess | null = null;
  let restart: NodeJS.Timeout | undefined;
  let stopping = false;
  let delay = 50;

  const launch = (): void => {
    const startedAt = performance.now();
    child = start().on('error', (error) => log.error({ err: error }, `The ${name} cannot be reached`));
    child.once('close', (code, signal) => {
      child = null;
      if (stopping) return;
      log.warn({ code, signal }, `The ${name} ended, and is being started again`);
      delay = performance.now() - startedAt > STEADY_AFTER_MS ? 50 : Math.min(delay * 2, 2000);
      restart = setTimeout(launch, delay);
    });
  };
  launch();

  return async () => {
    stopping = true;
    clearTimeout(restart);
    if (!child) return;
    const closed = once(child, 'close');
    end(child);
    await closed;
  };
}
