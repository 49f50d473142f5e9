// Downloads that take work are made a few milliseconds at a time. Owners take turns at that, and a download asks for
// its next turn only once its reader has taken the last chunk, so one that is not read is in nobody's way.

import pLimit, { type LimitFunction } from 'p-limit';
import { getOrInsert } from '../../../common/maps.ts';
import { pace } from '../../../common/text/pace.ts';
import { type App, perApp } from '../../base/app.ts';
import type { AnyCall } from './route.ts';

export type Pieces = Iterable<Buffer | string> | AsyncIterable<Buffer | string>;

const TURN_MS = 4;
const CHUNK_BYTES = 64 * 1024;

/** Whose turn a download uses. Visitors can be told apart only by their address. */
export const ownerOf = ({ user, request }: AnyCall): string => (user ? `account ${user.id}` : `address ${request.ip}`);

/** Runs work under a limit for each key, and forgets a key that has none. */
export class Limits {
  private readonly byKey = new Map<string, { limit: LimitFunction; users: number }>();

  async run<Result>(key: string, atOnce: number, work: () => Promise<Result>): Promise<Result> {
    const entry = getOrInsert(this.byKey, key, () => ({ limit: pLimit(atOnce), users: 0 }));
    entry.users += 1;
    try {
      return await entry.limit(work);
    } finally {
      if (--entry.users === 0) this.byKey.delete(key);
    }
  }
}

const queuesOf = perApp(() => ({ ofOwner: new Limits(), ofAll: pLimit(1) }));

/** An owner has one place in the common queue. Work that waits, as for the disk, lets the next owner's begin. */
export function inTurn<Result>(app: App, owner: string, work: () => Result | Promise<Result>): Promise<Result> {
  const { ofOwner, ofAll } = queuesOf(app);
  const queueUp = (resolve: (result: Promise<Result>) => void): void =>
    void ofAll(async () => {
      await pace();
      resolve(Promise.resolve().then(work));
      // A tick comes after the promises that the work has set going, so that their time counts.
      await new Promise(process.nextTick);
    });
  return ofOwner.run(owner, 1, () => new Promise<Result>(queueUp));
}

/** Joins pieces, each quick to make, into chunks. There is always one, and none is made after `signal` aborts. */
export async function* inTurns(app: App, owner: string, pieces: Pieces, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const iterator = Symbol.asyncIterator in pieces ? pieces[Symbol.asyncIterator]() : pieces[Symbol.iterator]();
  const made: Buffer[] = [];
  let bytes = 0;
  let isDone = false;
  const makeSome = async (): Promise<void> => {
    signal?.throwIfAborted();
    const until = performance.now() + TURN_MS;
    do {
      const next = await iterator.next();
      isDone = next.done === true;
      if (next.done) return;
      const piece = typeof next.value === 'string' ? Buffer.from(next.value) : next.value;
      made.push(piece);
      bytes += piece.length;
    } while (bytes < CHUNK_BYTES && performance.now() < until);
  };
  try {
    while (!isDone) {
      bytes = 0;
      while (!isDone && bytes < CHUNK_BYTES) await inTurn(app, owner, makeSome);
      yield Buffer.concat(made.splice(0));
    }
  } finally {
    await iterator.return?.();
  }
}
