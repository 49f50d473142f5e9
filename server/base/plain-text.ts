const SPELLINGS: Record<string, string> = {
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
};

/** Whether any of it shows. Some characters, such as U+200B and U+3164, are neither blanks nor drawn. */
export const isVisible = (text: string): boolean => /[^\s\p{Cc}\p{Cf}\p{M}\p{DI}\u2800]/u.test(text);

/** In lower case, and without accents. The way through capitals makes ß, ı and a final ς like ss, i and σ. */
export const folded = (text: string): string =>
  /^[ -~\n]*$/.test(text)
    ? text.toLowerCase()
    : text.normalize('NFKD').toLowerCase().toUpperCase().toLowerCase().replace(/\p{M}/gu, '').replaceAll('ς', 'σ');

/** A name's words in lower-case ASCII, for making an address or a username of it. Other scripts give none. */
export function asciiWords(text: string): string[] {
  return (
    folded(text)
      .replace(/\P{ASCII}/gu, (letter) => SPELLINGS[letter] ?? ' ')
      .match(/[a-z0-9]+/g) ?? []
  );
}
