const SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

/** A name's words in lower-case ASCII, for making an address or a username of it. Other scripts give none. */
export function asciiWords(text: string): string[] {
  const bare = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return bare.replace(/\P{ASCII}/gu, (letter) => SPELLINGS[letter] ?? ' ').match(/[a-z0-9]+/g) ?? [];
}
