import { Language } from '../../common/words/language.ts';
import { allMessages } from '../../scripts/messages.js';
import { LANGUAGES } from '../../server/base/catalogues.ts';

/** Each message is English between brackets. It goes by the code of Korean, whose dates have no Latin letters. */
export const PSEUDO = new Language('ko', () =>
  Object.fromEntries(allMessages().map((message) => [message, `⟦${message}⟧`])),
);
LANGUAGES.set(PSEUDO.code, PSEUDO);

const SAME_EVERYWHERE = /Linejudge|SHA-256|[KMG]iB|UTC|GMT|Python|JavaScript/g;

/** The words on a page that come from no catalogue. `usersWords` are those that somebody typed. */
export async function escapedWords(page, usersWords: RegExp) {
  const text = await page.evaluate(() => {
    const copy = document.documentElement.cloneNode(true);
    for (const own of copy.querySelectorAll(
      'style, noscript, .cm-content, pre, code, bdi, .difference td, body [lang=en], [translate=no]',
    ))
      own.remove();
    const attributes = ['aria-label', 'placeholder', 'alt', 'title'].flatMap((name) =>
      [...copy.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)),
    );
    for (const element of copy.querySelectorAll('*')) element.append(' ');
    return [copy.textContent, ...attributes].join(' ');
  });
  let outside = text;
  while (/⟦[^⟦⟧]*⟧/.test(outside)) outside = outside.replace(/⟦[^⟦⟧]*⟧/g, ' ');
  return (
    outside
      .replace(SAME_EVERYWHERE, ' ')
      .replace(usersWords, ' ')
      .match(/[a-z]{3,}/gi) ?? []
  );
}
