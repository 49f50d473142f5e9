// What a contestant reads is made as `Translatable`, and put into their language only where it is shown.
import { ENGLISH, type Language, type Part } from './language.ts';

const plain = (part: Part): string => (typeof part === 'string' ? part : part.parts.map(plain).join(''));

/** The function that made some words, and its arguments. From these another process can make the words again. */
export type Recipe = [maker: 'say' | 'own' | 'joined' | 'listed' | 'inEnglishOr' | 'number', ...given: unknown[]];

/** Text that can be put into any language. Converted to a string, it is English. */
export class Translatable {
  /** Two texts with the same `key` read the same in every language, so a rendering can be cached by its key. */
  constructor(
    readonly partsIn: (language: Language) => Part[],
    readonly key: string | null = null,
    readonly recipe: Recipe | null = null,
  ) {}

  toString(): string {
    return inLanguage(ENGLISH, this);
  }

  toJSON(): string {
    return this.toString();
  }
}

/** A string is the same in every language: somebody's own text, or words for staff alone. */
export type Text = string | Translatable;

const partsOf = (language: Language, words: Text): Part[] =>
  typeof words === 'string' ? [words] : words.partsIn(language);

export const inLanguage = (language: Language, words: Text): string =>
  typeof words === 'string' ? words : words.partsIn(language).map(plain).join('');

type Values = Record<string, Text | number | boolean>;

/** Each part is preceded by its length, so that no text can pass for two. */
function keyOf(start: string, parts: (Text | number | boolean)[]): string | null {
  let key = start;
  for (const part of parts) {
    const text = part instanceof Translatable ? part.key : `${part}`;
    if (text === null) return null;
    key += `\0${(typeof part)[0]}${text.length} ${text}`;
  }
  return key;
}

/** Whether a message shows this value as it is, and not as all of a tag such as `<bdi>`, which isolates it already. */
const isBareIn = (message: string, name: string): boolean =>
  message.includes(`{${name}}`) && !new RegExp(`<(bdi|code)>\\{${name}\\}`).test(message);

/** The message must be written out in the call, which is how the catalogues' check finds it. */
export function say(message: string, values?: Values): Translatable {
  if (!values && !message.includes('<'))
    return new Translatable((language) => [language.wording(message)], message, ['say', message]);
  const partsIn = (language: Language): Part[] => {
    const worded: Parameters<Language['format']>[1] = {};
    for (const name in values) {
      const given = values[name] as Values[string];
      const value =
        language.direction === 'rtl' && typeof given === 'string' && isBareIn(message, name) ? own(given) : given;
      worded[name] =
        value instanceof Translatable ? value.partsIn(language) : typeof value === 'number' ? value : `${value}`;
    }
    return language.format(message, worded);
  };
  return new Translatable(partsIn, keyOf(message + Object.keys(values ?? {}), Object.values(values ?? {})), [
    'say',
    message,
    values,
  ]);
}

/** Marks a user's text within a sentence, so that its writing direction does not disturb the sentence. */
export const own = (text: Text): Translatable =>
  new Translatable(
    (language) =>
      language.direction === 'rtl' ? ['\u2068', ...partsOf(language, text), '\u2069'] : partsOf(language, text),
    keyOf('\0own', [text]),
    ['own', text],
  );

type Optional = Text | false | 0 | null | undefined;

/** Joins the items that are present, as sentences unless there is a separator. No items give an empty string. */
export function joined(items: Optional[], separator?: string): Text {
  const present = items.filter((item): item is Text => Boolean(item));
  if (present.length < 2) return present[0] ?? '';
  return new Translatable(
    (language) =>
      present.flatMap((item, index) => [index > 0 ? (separator ?? language.space) : '', ...partsOf(language, item)]),
    keyOf('\0joined', [separator ?? false, ...present]),
    ['joined', present, separator],
  );
}

export const listed = (items: Text[], type: Intl.ListFormatType = 'conjunction'): Translatable =>
  new Translatable(
    (language) => [
      language.list(
        items.map((item) => inLanguage(language, item)),
        type,
      ),
    ],
    null,
    ['listed', items, type],
  );

/** Uses an English text that is more exact than the translatable sentence, for English readers only. */
export const inEnglishOr = (english: string, otherwise: Text): Translatable =>
  new Translatable((language) => (language === ENGLISH ? [english] : partsOf(language, otherwise)), null, [
    'inEnglishOr',
    english,
    otherwise,
  ]);
