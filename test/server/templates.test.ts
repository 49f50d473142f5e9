import { expect, test } from 'vitest';
import { fill } from '../../server/web/http/templates.ts';

test('a template takes each name from the last scope that has it, and misses one whatever it was given before', () => {
  const html = fill('partials/tab', { href: '/', label: 'Home', current: true }, { label: '<b>' });
  expect(html.trim()).toBe('<a href="/" aria-current="page">&lt;b&gt;</a>');
  expect(() => fill('partials/tab', { href: '/', label: 'Home' })).toThrow('current is not defined');
});
