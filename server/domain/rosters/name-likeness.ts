import { distance } from 'fastest-levenshtein';
import { folded } from '../../base/plain-text.ts';

const wordsOf = (name: string): string[] => folded(name).match(/[\p{L}\p{N}\p{So}]+/gu) ?? [];

/** A key that is equal for names that differ only in accents, letter case, punctuation or word order. */
export const nameKey = (name: string): string => wordsOf(name).sort().join(' ');

/** Whether two keys may be one name, with a typo in one word or a word left out. "Team 1" is not "Team 2". */
export function areNear(one: string, other: string, leastShared: number): boolean {
  const ones = one.split(' ');
  const others = other.split(' ');
  const lost = ones.filter((word) => !others.includes(word));
  const gained = others.filter((word) => !ones.includes(word));
  if (/\d/.test([...lost, ...gained].join())) return false;
  if (lost.length === 0 || gained.length === 0) return ones.length - lost.length >= leastShared;
  const [from = '', ...moreLost] = lost;
  const [to = '', ...moreGained] = gained;
  const shortest = Math.min(from.length, to.length);
  return moreLost.length + moreGained.length === 0 && shortest >= 3 && distance(from, to) <= (shortest >= 5 ? 2 : 1);
}

/** Whether one name has every word of the other, and so differs by no typo such as Maria for Mario. */
export function holdsOther(one: string, other: string): boolean {
  const [shorter = [], longer = []] = [one.split(' '), other.split(' ')].sort((a, b) => a.length - b.length);
  return shorter.every((word) => longer.includes(word));
}

/** Near names share one of these, so that not every pair has to be compared. */
export function cluesOf(key: string): string[] {
  const words = key.split(' ');
  return words.length > 1 ? words : [key.slice(0, 2), key.slice(-2)];
}
