const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** The code of a language by its English name, such as `it` for "italian". */
export function languageCalled(name: string): string | undefined {
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return codes.find((code) => names.of(code)?.toLowerCase() === name.toLowerCase());
}
