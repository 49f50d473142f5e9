import { expect, test } from 'vitest';
import { fill } from '../../server/http/templates.ts';

test('a template takes each name from the last scope that has it, also one that it meets late', () => {
  expect(() => fill('partials/tab', { href: '/', label: 'Home' })).toThrow('current is not defined');
  const html = fill('partials/tab', { href: '/', label: 'Home', current: true }, { label: '<b>' });
  expect(html.trim()).toBe('<a href="/" aria-current="page">&lt;b&gt;</a>');
});
