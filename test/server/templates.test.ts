import { expect, test, vi } from 'vitest';

test('a template takes each name from the last scope that has it, also one that it meets late', async () => {
  // Other tests may have shown the template these names already.
  vi.resetModules();
  const { fill } = await import('../../server/http/templates.ts');
  expect(() => fill('partials/tab', { href: '/', label: 'Home' })).toThrow('current is not defined');
  const html = fill('partials/tab', { href: '/', label: 'Home', current: true }, { label: '<b>' });
  expect(html.trim()).toBe('<a href="/" aria-current="page">&lt;b&gt;</a>');
});
