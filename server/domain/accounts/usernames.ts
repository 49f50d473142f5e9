import { asciiWords } from '../../base/plain-text.ts';

const MAX_STEM_LENGTH = 24;

/** Makes usernames from names, each different from those made before it and from all that are taken. */
export function usernameMaker(isTaken: (username: string) => boolean): (name: string) => string {
  const nextNumber = new Map<string, number>();
  const made = new Set<string>();
  return (name) => {
    const stem = asciiWords(name).join('.').slice(0, MAX_STEM_LENGTH).replace(/\.$/, '') || 'contestant';
    for (let number = nextNumber.get(stem) ?? 1; ; number++) {
      const username = number === 1 ? stem : `${stem}${number}`;
      if (made.has(username) || isTaken(username)) continue;
      nextNumber.set(stem, number + 1);
      made.add(username);
      return username;
    }
  };
}
