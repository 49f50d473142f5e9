import type { Text } from '../../common/words/say.ts';

/** Something that ends a run, with words for the contestant. */
export class Failure extends Error {
  constructor(
    readonly words: Text,
    /** The judge's code for a refusal. */
    readonly code = '',
    readonly retryAfterSeconds = 0,
  ) {
    super(`${words}`);
  }
}

/** Rejects as soon as the contestant presses Stop, whatever `work` still does. */
export function untilStopped<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new DOMException('Stopped', 'AbortError'));
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}
