import { isVisible } from '../../base/plain-text.ts';

/** A problem's title in each language, its statement's first language included. Empty if they are all the same. */
export type Titles = Record<string, string>;

export const MAX_TITLE_LENGTH = 100;
const MAX_LANGUAGES = 100;
const LANGUAGE_CODE = /^[a-z]{2,3}([-_]\w{1,20}){0,2}$/;

/** One line, within the limit. */
export const asTitle = (text: string): string =>
  text
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, MAX_TITLE_LENGTH)
    .toWellFormed();

/** `title` is in `language`, and replaces whatever `others` has for that. */
export function titlesWith(title: string, language: string, others: Titles): Titles {
  const translated = Object.entries(others)
    .filter(([code, text]) => code !== language && LANGUAGE_CODE.test(code) && isVisible(text))
    .slice(0, MAX_LANGUAGES)
    .map(([code, text]) => [code, asTitle(text)]);
  return translated.some(([, text]) => text !== title) ? { [language]: title, ...Object.fromEntries(translated) } : {};
}
