import { expect, test } from 'vitest';
import { fill } from '../../server/web/http/templates.ts';

test('a template escapes what it is given, and keeps nothing from the last time', () => {
  const html = fill('partials/tab', { href: '/', label: '<b>', current: true });
  expect(html.trim()).toBe('<a href="/" aria-current="page">&lt;b&gt;</a>');
  expect(fill('partials/tab', { href: '/', label: 'Home' }).trim()).toBe('<a href="/">Home</a>');
});
