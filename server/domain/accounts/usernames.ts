import { hash } from 'node:crypto';
import { asciiWordsOr } from '../../base/ascii-words.ts';

const MAX_STEM_LENGTH = 24;

const EASY_WORDS = `amber aspen bamboo birch cedar cloud comet coral delta fern forest harbor island jade lake lotus
  maple meadow moon ocean olive opal orbit pearl pine rain river snow star stone sun willow`.split(/\s+/);

/** For a name that cannot be spelled in a to z: one such as maple42, which is easy to read out, type and tell apart. */
function standInFor(name: string): string {
  const digest = hash('sha256', name, 'buffer');
  return `${EASY_WORDS[digest.readUInt8(0) % EASY_WORDS.length]}${10 + (digest.readUInt16BE(1) % 90)}`;
}

/** Makes usernames from names, each different from those made before it and from all that are taken. */
export function usernameMaker(isTaken: (username: string) => boolean): (name: string) => string {
  const nextNumber = new Map<string, number>();
  const made = new Set<string>();
  return (name) => {
    const stem = asciiWordsOr(name ? standInFor(name) : 'contestant', name)
      .join('.')
      .slice(0, MAX_STEM_LENGTH)
      .replace(/\.$/, '');
    for (let number = nextNumber.get(stem) ?? 1; ; number++) {
      const username = number === 1 ? stem : `${stem}${number}`;
      if (made.has(username) || isTaken(username)) continue;
      nextNumber.set(stem, number + 1);
      made.add(username);
      return username;
    }
  };
}
