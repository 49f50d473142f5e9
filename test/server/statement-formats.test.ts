import { expect, test } from 'vitest';
import { renderHtml } from '../../server/domain/problems/html.ts';
import { renderMarkdown } from '../../server/domain/problems/markdown.ts';

const address = (name) => (name === 'a.png' ? '/f/a.png' : null);

test.each([
  ['<html><head><title>T</title><script>x</script></head><h1>T</h1><h3 style="x" onclick="y">In</h3>', '<h2>In</h2>'],
  ['<a href="javascript:alert(1)">a</a><form><input></form><iframe src="x"></iframe>', '<span>a</span>'],
  [
    '<img src="./a.png" onerror="x" alt="$$$a$$$"><img src="https://a.example/b.png">',
    '<img src="/f/a.png" alt="$$$a$$$" /><span></span>',
  ],
])('HTML is cleaned: %s', (source, html) => expect(renderHtml(source, address)).toBe(html));

test('blackboard letters are characters of their own', () => {
  expect(renderMarkdown(String.raw`$\mathbb{RA} \mathcal{O}$`, address)).toMatch(/ℝ.*𝔸.*𝒪/u);
});

test("Markdown has footnotes, and links to the statement's files", () => {
  expect(renderMarkdown('[See](a.png)[^1]\n\n[^1]: Why', address)).toMatch(/href="\/f\/a.png".*<li id="fn1".*Why/s);
});
