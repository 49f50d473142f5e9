import type { Socket } from 'node:net';
import pLimit from 'p-limit';
import { say } from '../../../common/words/say.ts';
import { Refusal } from '../../base/refusal.ts';
import { FairQueue } from './fair-queue.ts';

const MAX_QUEUE_LENGTH = 2500;

/** Whose work a hash is. Kinds take turns, then addresses within a kind, then accounts at an address. */
export interface Turn {
  lane: [kind: 'generated-password' | 'password' | 'new-password', address: string, account: string] | ['admin'];
  /** The work is dropped if this closes first. */
  client: Pick<Socket, 'destroyed'> | null;
}

interface Waiting {
  client: Turn['client'];
  run(): Promise<void>;
  refuse(): void;
}

const queue = new FairQueue<Waiting>();

/** Hashes run one at a time, as more would fill the thread pool that file reads and uploads need too. */
const oneAtATime = pLimit(1);

async function runNext(): Promise<void> {
  const next = queue.takeNext();
  if (next?.client?.destroyed) next.refuse();
  else await next?.run();
}

export function inTurn<Result>({ lane, client }: Turn, work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const refuse = (): void =>
      reject(
        new Refusal(503, 'busy', say('Many people are signing in at once. Try again in a few seconds.')).retryAfter(5),
      );
    queue.add(lane, { client, refuse, run: () => work().then(resolve, reject) });
    if (queue.size > MAX_QUEUE_LENGTH) queue.takeLastOfLongest()?.refuse();
    else void oneAtATime(runNext);
  });
}
