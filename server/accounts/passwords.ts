import { randomInt } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';
import { Refusal } from '../refusal.ts';

/** Argon2id is the library's default algorithm. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };
const LONGEST_QUEUE = 2500;

let waiting = 0;
let last: Promise<unknown> = Promise.resolve();

/** One hash at a time: more would fill the thread pool that file reads and uploads need too. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  if (waiting >= LONGEST_QUEUE) {
    throw new Refusal(503, 'busy', 'Many people are signing in at once. Try again in a few seconds.').retryAfter(5);
  }
  waiting += 1;
  const result = last.then(work).finally(() => {
    waiting -= 1;
  });
  last = result.catch(() => {});
  return result;
}

// Keyboards differ in how they compose the same accented letter.
export function digestPassword(password: string): Promise<string> {
  return inTurn(() => hash(password.normalize('NFKC'), COST));
}

export function passwordMatches(digest: string, password: string): Promise<boolean> {
  return inTurn(() => verify(digest, password.normalize('NFKC')));
}

/** Groups of four, without characters that are mistaken for each other on paper. */
export function readableSecret(groups: number): string {
  const alphabet = 'abcdefghjkmnpqrstuvwxyz23456789';
  const group = (): string => Array.from({ length: 4 }, () => alphabet[randomInt(alphabet.length)]).join('');
  return Array.from({ length: groups }, group).join('-');
}
