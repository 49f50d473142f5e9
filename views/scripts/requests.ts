// A script's requests to the judge.

import { say, type Text } from '../../common/words/say.ts';
import { Failure, untilStopped } from './failure.ts';

const RETRY_SECONDS = 2;
/** Refusals that pass by themselves within a minute. */
const PASSING = ['offline', 'busy', 'too-many-submissions', 'verdict-pending', 'input-not-ready', 'preparing'];

const offline = (): Failure =>
  new Failure(say('The judge cannot be reached. Keep this page open: it tries again by itself.'), 'offline');

async function refusalIn(response: Response): Promise<Failure> {
  const { error } = await response.json().catch(() => ({}));
  if (error?.code === 'not-signed-in')
    return new Failure(say('Your sign-in has ended. Keep this page open, and sign in again in a new tab.'), error.code);
  if (error) return new Failure(error.message, error.code, Number(response.headers.get('Retry-After')));
  // A reply without an error of ours is a proxy's.
  return response.status >= 500 ? offline() : new Failure(`${response.status} ${response.statusText}`);
}

/** Returns what `read` makes of the reply, or throws a `Failure`. */
export async function request<Result>(
  address: string,
  init: RequestInit,
  read: (response: Response) => Promise<Result> = (response) => response.json(),
): Promise<Result> {
  try {
    const response = await fetch(address, { ...init, headers: { ...init.headers, Accept: 'application/json' } });
    if (response.ok) return await read(response);
    throw await refusalIn(response);
  } catch (error) {
    throw error instanceof Failure ? error : offline();
  }
}

/** Tries again through a cut network or a passing refusal, until Stop. Sending an output twice costs nothing. */
export async function patiently<Result>(
  signal: AbortSignal,
  tell: (words: Text) => void,
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    try {
      return await untilStopped(signal, attempt());
    } catch (error) {
      if (!(error instanceof Failure && PASSING.includes(error.code))) throw error;
      tell(
        error.code === 'offline'
          ? error.words
          : say('{reason} This page tries again by itself.', { reason: error.words }),
      );
      const seconds = error.retryAfterSeconds || RETRY_SECONDS;
      await untilStopped(signal, new Promise((resolve) => setTimeout(resolve, 1000 * seconds)));
    }
  }
}
