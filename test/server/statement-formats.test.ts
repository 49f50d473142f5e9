import { expect, test } from 'vitest';
import { renderHtml } from '../../server/domain/problems/html.ts';
import { renderMarkdown, renderPlainMarkdown } from '../../server/domain/problems/markdown.ts';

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

test.each([
  ['For **\\(a_i * b_i\\)**, and \\((K)\\)', ['a_i * b_i', '(K)']],
  ['So\n\\[\na\n- b \\\\[2pt]\n\\]\nholds', ['a\n- b \\\\[2pt]']],
  ['\\[x\\]', ['x']],
  ['> \\[x\n> + y\\]', ['x\n+ y']],
  ['So \\[ x \\] and \\[y^2\\] hold', ['x', 'y^2']],
  ['\\[1\\] A book, a\\[i_1\\]\n\\[2\\] See \\[3\\]', []],
  ['`\\(x\\)`, \\\\(y\\\\) and \\(open', []],
])('the formulas between brackets in %j', (text, formulas) => {
  const found = renderMarkdown(text, address).matchAll(/x-tex">(.*?)</gs);
  expect([...found].map(([, source]) => source.trim())).toEqual(formulas);
});

test('where there is no maths, an escaped bracket is a bracket', () => {
  expect(renderPlainMarkdown('\\(x\\)')).toContain('>(x)<');
});
