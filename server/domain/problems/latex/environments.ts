import type { Node } from '@unified-latex/unified-latex-types';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { asParagraphs, block, escaped, type Piece } from './flow.ts';
import { type Command, isMacro, type Page, rawText, takeArguments } from './page.ts';

const ALIGNMENT_CLASSES: Record<string, string> = { c: ' class="align-center"', r: ' class="align-right"' };

/** The names that KaTeX has for these without equation numbers, which need its stylesheet. */
const MATHS = new Map(
  Object.entries({
    equation: 'gathered',
    displaymath: 'gathered',
    gather: 'gathered',
    multline: 'gathered',
    align: 'aligned',
    flalign: 'aligned',
    eqnarray: 'aligned',
  }),
);

function splitAt(nodes: Node[], isBorder: (node: Node) => boolean): Node[][] {
  const parts: Node[][] = [[]];
  for (const node of nodes) {
    if (isBorder(node)) parts.push([]);
    else parts.at(-1)?.push(node);
  }
  return parts;
}

/** An environment is shown as a command is, with its body as the first argument. */
const list = (tag: string): Command => [
  'o',
  (page, body) => {
    const [before = [], ...items] = splitAt(body, (node) => isMacro(node, 'item'));
    const lead = asParagraphs(page.show(before));
    const shown = items.map((item) => {
      const label = page.content(takeArguments(item, 'o')[0]);
      return `<li>${label && `<strong>${label}</strong> `}${page.content(item)}</li>`;
    });
    return block(`${lead}<${tag}>${shown.join('')}</${tag}>`);
  },
];

const float = (kind: 'Figure' | 'Table', signature = 'o'): Command => [
  signature,
  (page, body) => {
    const outer = page.float;
    const current = { kind, caption: '' };
    page.float = current;
    const content = page.content(body);
    page.float = outer;
    return block(`<figure>${content}${current.caption && `<figcaption>${current.caption}</figcaption>`}</figure>`);
  },
];

const setApart = (signature: string, before = '', after = ''): Command => [
  signature,
  (page, body) => block(before + asParagraphs(page.show(body)) + after),
];

const columnsOf = (specification: Node[] = []): string[] =>
  rawText(specification)
    .replace(/\{[^{}]*\}/g, '')
    .match(/[lcrpmbX]/g) ?? [];

function row(page: Page, nodes: Node[], columns: string[]): string {
  let index = 0;
  const cells = splitAt(nodes, (node) => node.type === 'string' && node.content === '&').map((cell) => {
    const at = cell.findIndex((node) => isMacro(node, 'multicolumn'));
    const [count, own] = at === -1 ? [] : takeArguments(cell, 'm m', at + 1);
    const [span, alignment = ''] = [
      Math.min(99, Number(rawText(count)) || 1),
      own ? columnsOf(own)[0] : columns[index],
    ];
    index += span;
    const attributes = (span > 1 ? ` colspan="${span}"` : '') + (ALIGNMENT_CLASSES[alignment] ?? '');
    return `<td${attributes}>${page.content(cell.filter((_, place) => place !== at))}</td>`;
  });
  // What follows the last line break is usually just a rule.
  return /^<td[^>]*><\/td>$/.test(cells.join('')) ? '' : `<tr>${cells.join('')}</tr>`;
}

const table = (signature: string): Command => [
  signature,
  (page, body, ...given) => {
    const rows = splitAt(body, (node) => isMacro(node, '\\'));
    for (const nodes of rows.slice(1)) takeArguments(nodes, '!o');
    return block(`<table>${rows.map((nodes) => row(page, nodes, columnsOf(given.at(-1)))).join('')}</table>`);
  },
];

/** How lstlisting and minted name a language, as in `[language=Python]` and `[linenos]{python}`. */
const LISTING_LANGUAGE = /^\[[^\]]{0,200}?language\s*=\s*\{?([\w+]+)|^(?:\[[^\]]{0,200}\])?\{([\w+]+)\}[ \t]*\n/;

function listing(raw: string, language?: string): Piece[] {
  const code = escaped(raw.replace(/^(\[.*?\])?[ \t]*\n/s, '').trimEnd());
  return block(language ? `<pre><code class="language-${language}">${code}</code></pre>` : `<pre>${code}</pre>`);
}

const verbatim: Command = ['', (_page, body) => listing(printRaw(body))];
const sourceCode: Command = [
  '',
  (_page, body) => {
    const raw = printRaw(body);
    const [opening = '', inOptions, inBraces] = LISTING_LANGUAGE.exec(raw) ?? [];
    return inBraces ? listing(`\n${raw.slice(opening.length)}`, inBraces) : listing(raw, inOptions);
  },
];
const drawing: Command = ['', () => block('<p class="not-shown"><em>[A drawing that cannot be shown here]</em></p>')];
const nothing: Command = ['', () => []];
const quotation = setApart('', '<blockquote>', '</blockquote>');

const ENVIRONMENTS = new Map(
  Object.entries<Command>({
    itemize: list('ul'),
    description: list('ul'),
    enumerate: list('ol'),
    tabular: table('o m'),
    longtable: table('o m'),
    tabularx: table('m m'),
    figure: float('Figure'),
    wrapfigure: float('Figure', 'o m o m'),
    table: float('Table'),
    minipage: setApart('o m'),
    subfigure: setApart('o m'),
    multicols: setApart('m'),
    // Polygon's title, files and limits.
    problem: setApart('m m m m m'),
    Input: setApart('', '<h2>Input</h2>\n'),
    Output: setApart('', '<h2>Output</h2>\n'),
    Interaction: setApart('', '<h2>Interaction</h2>\n'),
    quote: quotation,
    quotation,
    verbatim,
    lstlisting: sourceCode,
    minted: sourceCode,
    tikzpicture: drawing,
    picture: drawing,
    asy: drawing,
    comment: nothing,
    // Samples are shown after the text, so an example within it is dropped.
    example: nothing,
  }),
);

export function environment(page: Page, name: string, body: Node[]): Piece[] {
  const maths = MATHS.get(name);
  if (maths) return page.maths(`\\begin{${maths}}${printRaw(body)}\\end{${maths}}`, true);
  const [signature, show] = ENVIRONMENTS.get(name) ?? setApart('!o');
  return show(page, body, ...takeArguments(body, signature));
}
