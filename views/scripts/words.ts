import { Language } from '../../common/words/language.ts';
import { inLanguage, type Text } from '../../common/words/say.ts';

/** The page carries the part of its catalogue that scripts need. */
const language = new Language(document.documentElement.lang, () =>
  JSON.parse(document.getElementById('words')?.dataset.catalogue ?? '{}'),
);

export const worded = (words: Text): string => inLanguage(language, words);
