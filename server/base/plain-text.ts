/** Whether any of the text is visible. Some characters, such as U+200B and U+3164, are neither blanks nor drawn. */
export const isVisible = (text: string): boolean => /[^\s\p{Cc}\p{Cf}\p{M}\p{DI}\u2800]/u.test(text);

/** Text in lower case, without accents. Going through upper case makes ß, ı and a final ς match ss, i and σ. */
export const folded = (text: string): string =>
  /^[ -~\n]*$/.test(text)
    ? text.toLowerCase()
    : text.normalize('NFKD').toLowerCase().toUpperCase().toLowerCase().replace(/\p{M}/gu, '').replaceAll('ς', 'σ');

/**
 * The same for two names of a team or a group that differ only in letter case, spacing, invisible characters or how
 * their letters are encoded. Accents count. This is Unicode's NFKC_Casefold, with the way through capitals in place of
 * case folding, which JavaScript lacks. The dot that Turkish İ leaves on its i is dropped, so İzmir is izmir.
 */
export const caseless = (name: string): string =>
  name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=\p{Soft_Dotted})\u0307/gu, '')
    .toUpperCase()
    .normalize('NFC')
    .replace(/\p{White_Space}+/gu, ' ')
    .trim();
