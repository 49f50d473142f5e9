import type { Request } from 'express';
import { getOrInsert } from '../../../common/maps.ts';
import { ENGLISH, type Language } from '../../../common/words/language.ts';
import { inLanguage, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { LANGUAGES } from '../../base/catalogues.ts';
import { closestLanguage, isSameLanguage } from '../../base/language-codes.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { readCookie } from './caller.ts';
import { queryText } from './paging.ts';
import { fill } from './templates.ts';

export const LANGUAGE_COOKIE = 'linejudge_language';

const ownNames = new Map<string, string>();

/** What a language calls itself. */
function ownName(code: string): string {
  return getOrInsert(ownNames, code, () => new Intl.DisplayNames([code], { type: 'language' }).of(code) ?? code);
}

const englishNames = new Intl.DisplayNames('en', { type: 'language' });

/** For staff's pages. A package may have a code that is not well formed. */
export function englishName(code: string): string {
  try {
    return englishNames.of(code.replace('_', '-')) ?? code;
  } catch {
    return code;
  }
}

const choiceIn = new Map<Language, Buffer>();

/** Each language's code and its own name. */
const languageOptions = (): [code: string, name: string][] =>
  [...LANGUAGES.keys()].map((code) => [code, ownName(code)]);

/** The list in every page's footer. */
export function languageChoice(language: Language): Buffer {
  return getOrInsert(choiceIn, language, () => {
    const choices = languageOptions().map(([code, name]) => ({ code, name }));
    return Buffer.from(fill('partials/language-choice', { choices }, { language }));
  });
}

/** Of these codes, the one that the visitor has picked, or else the one that their browser likes best. */
function preferred(request: Request, codes: string[]): string | undefined {
  const picked = readCookie(request, LANGUAGE_COOKIE);
  const asked = request.headers['accept-language'];
  const wishes = asked ? request.acceptsLanguages().slice(0, 20) : [];
  // The footer offers only Chinese, so whoever picks it still reads the script that their browser asks for.
  const narrower = picked && !picked.includes('-') && wishes.find((wish) => isSameLanguage(wish, picked));
  const first = picked ? [narrower || picked] : [];
  for (const wish of [...first, ...wishes]) {
    const closest = closestLanguage(wish, codes);
    if (closest) return closest;
  }
  return undefined;
}

/** Of the languages that a problem's text is written in, the one that the page's address asks for, or else the reader's. */
export function readersChoice(request: Request, codes: string[]): string | undefined {
  const asked = queryText(request, 'language');
  const named = codes.includes(asked) ? asked : asked && closestLanguage(asked, codes);
  return named || (request.path.startsWith('/admin') ? undefined : preferred(request, codes));
}

export const titleFor = (request: Request, { title, titles }: Pick<Problem, 'title' | 'titles'>): string => {
  const codes = Object.keys(titles);
  return (codes.length > 0 && titles[readersChoice(request, codes) ?? '']) || title;
};

export const visitorsLanguage = (request: Request): Language =>
  LANGUAGES.get(preferred(request, [...LANGUAGES.keys()]) ?? '') ?? ENGLISH;

/** Staff's own pages are English. */
export const languageOf = (request: Request): Language =>
  request.path.startsWith('/admin') ? ENGLISH : visitorsLanguage(request);

export const worded = (request: Request, words: Text): string => inLanguage(languageOf(request), words);

/** The languages that an invitation can be mailed in. Null where no mail could give a contestant a password. */
export const invitationLanguages = ({ settings }: App): string[][] | null =>
  settings.mail && settings.signOn?.contestantsHavePasswords !== false ? languageOptions() : null;
