import { createHash, randomInt } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';
import { inTurn, type Turn } from './hashing-queue.ts';

/** Argon2id is the library's default algorithm. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };
const TAG_LENGTH = 8;
const ADMINS_TURN: Turn = { lane: ['admin'], client: null };

/** Keyboards differ in how they compose the same accented letter. */
const normalized = (password: string): string => password.normalize('NFKC');

export function digestPassword(password: string, turn = ADMINS_TURN): Promise<string> {
  return inTurn(turn, () => hash(normalized(password), COST));
}

function tagOf(slowHash: string, password: string): string {
  return createHash('sha256').update(slowHash).update(normalized(password)).digest('hex').slice(0, TAG_LENGTH);
}

/**
 * Puts a short, quick hash before the slow one, so that a wrong password costs nothing to refuse. Only a password of the
 * judge's own making is random enough for that: it has 59 bits or more.
 */
export async function digestMadeUpPassword(password: string): Promise<string> {
  const slowHash = await digestPassword(password);
  return tagOf(slowHash, password) + slowHash;
}

const slowHashIn = (digest: string): string => digest.slice(digest.indexOf('$'));

/** What can be told without the slow hash. */
export function checkTag(digest: string, password: string): 'matches' | 'differs' | 'untagged' {
  if (digest.startsWith('$')) return 'untagged';
  return digest.startsWith(tagOf(slowHashIn(digest), password)) ? 'matches' : 'differs';
}

export function passwordMatches(digest: string, password: string, turn: Turn): Promise<boolean> {
  return inTurn(turn, () => verify(slowHashIn(digest), normalized(password)));
}

/** Groups of four, without characters that are mistaken for each other on paper. */
export function readableSecret(groups: number): string {
  const alphabet = 'abcdefghjkmnpqrstuvwxyz23456789';
  const group = (): string => Array.from({ length: 4 }, () => alphabet[randomInt(alphabet.length)]).join('');
  return Array.from({ length: groups }, group).join('-');
}
