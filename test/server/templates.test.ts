import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ENGLISH } from '../../common/words/language.ts';
import { number } from '../../common/words/quantities.ts';
import { joined, own, say } from '../../common/words/say.ts';
import { sharedPart } from '../../server/web/http/shared-parts.ts';
import { fill } from '../../server/web/http/templates.ts';

test('a template escapes what it is given, and keeps nothing from the last time', () => {
  const html = fill('partials/tab', { href: '/', label: '<b>', current: true });
  expect(html.trim()).toBe('<a href="/" aria-current="page">&lt;b&gt;</a>');
  expect(fill('partials/tab', { href: '/', label: 'Home' }).trim()).toBe('<a href="/">Home</a>');
});

test('words that are kept are never shown for other words', () => {
  const text = fc.constantFrom('', '1', 's1 1', '\0s1 1', '\0number 1', 'false');
  const { words } = fc.letrec((again) => ({
    words: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.constantFrom(1, 1000).map(number),
      again('words').map(own),
      fc
        .tuple(fc.array(again('words'), { maxLength: 3 }), fc.option(text, { nil: undefined }))
        .map((given) => joined(...given)),
      fc.tuple(again('words'), again('words')).map(([names, more]) => say('{names}|{more}', { names, more })),
      fc
        .tuple(again('words'), again('words'))
        .map(([names, more]) => say('{names}|{more}', { more: names, names: more })),
    ),
  }));
  const shown = (label) => fill('partials/tab', { href: '/', label });
  fc.assert(
    fc.property(words, (label) => shown(label) === shown(`${label}`)),
    { seed: 1, numRuns: 3000 },
  );
});

test('a shared part is kept by its data', () => {
  const tab = (label) => sharedPart('tab', { href: '/', label }, ENGLISH);
  expect(tab('One')).toBe(tab('One'));
  expect(`${tab('Two')}`).toContain('Two');
});
