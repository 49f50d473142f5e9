import { asContent, asParagraphs, block, escaped, type Piece } from './flow.ts';
import type { Parser } from './parser.ts';
import { BeyondSubset } from './scanner.ts';

const END = /\\end\b/y;
const END_OF_ITEM = /\\(?:item|end)\b/y;
const END_OF_CELL = /&|\\\\|\\end\b|\\multicolumn\b/y;
const ALIGNMENT_CLASSES: Record<string, string> = { c: ' class="align-center"', r: ' class="align-right"' };

/** The names that KaTeX has for these without equation numbers, which need its stylesheet. */
const MATHS = new Map(
  Object.entries({
    equation: 'gathered',
    displaymath: 'gathered',
    gather: 'gathered',
    multline: 'gathered',
    align: 'aligned',
    eqnarray: 'aligned',
  }),
);

type Body = (parser: Parser) => Piece[];

const list =
  (tag: string): Body =>
  (parser) => {
    const { source } = parser;
    source.skipOptions();
    if (asContent(parser.until(END_OF_ITEM))) throw new BeyondSubset();
    let items = '';
    while (source.take(/\\item\b\s*/y)) {
      const label = source.take(/\[/y) ? `<strong>${asContent(parser.until(/\]/y))}</strong> ` : '';
      if (label) source.expect(/\]/y);
      items += `<li>${label}${asContent(parser.until(END_OF_ITEM))}</li>`;
    }
    return block(`<${tag}>${items}</${tag}>`);
  };

const float =
  (kind: 'Figure' | 'Table'): Body =>
  (parser) => {
    if (parser.float) throw new BeyondSubset();
    const current = { kind, caption: '' };
    parser.source.skipOptions();
    parser.float = current;
    const content = asContent(parser.until(END));
    parser.float = null;
    return block(`<figure>${content}${current.caption && `<figcaption>${current.caption}</figcaption>`}</figure>`);
  };

const setApart: Body = (parser) => block(asParagraphs(parser.until(END)));

const quotation: Body = (parser) => block(`<blockquote>${asParagraphs(parser.until(END))}</blockquote>`);

const section =
  (title: string): Body =>
  (parser) =>
    block(`<h2>${title}</h2>\n${asParagraphs(parser.until(END))}`);

/** Skips the arguments that only say where on a printed page something goes, and how wide it is. */
const afterLayout =
  (count: number, body: Body): Body =>
  (parser) => {
    parser.source.skipOptions();
    for (let skipped = 0; skipped < count; skipped++) parser.source.rawArgument();
    return body(parser);
  };

const columnsOf = (specification: string): string[] =>
  specification.replace(/\{[^{}]*\}/g, '').match(/[lcrpmb]/g) ?? [];

function cell(parser: Parser, column: string | undefined): { html: string; span: number } {
  let content = asContent(parser.until(END_OF_CELL));
  let [span, alignment] = [1, column];
  if (parser.source.take(/\\multicolumn/y)) {
    span = Number(parser.source.expect(/\s*\{(\d{1,2})\}/y));
    [alignment] = columnsOf(parser.source.rawArgument());
    content += asContent(parser.until(END_OF_CELL));
  }
  const attributes = (span > 1 ? ` colspan="${span}"` : '') + (ALIGNMENT_CLASSES[alignment ?? ''] ?? '');
  return { html: `<td${attributes}>${content}</td>`, span };
}

const tabular: Body = (parser) => {
  const { source } = parser;
  source.skipOptions();
  const columns = columnsOf(source.rawArgument());
  let rows = '';
  do {
    let cells = '';
    let index = 0;
    do {
      const { html, span } = cell(parser, columns[index]);
      cells += html;
      index += span;
    } while (source.take(/&/y));
    // What follows the last line break is usually just a rule.
    if (!/^<td[^>]*><\/td>$/.test(cells)) rows += `<tr>${cells}</tr>`;
  } while (source.take(/\\\\(?:\[[-\d. ]{1,12}[a-z]{2}\])?/y));
  return block(`<table>${rows}</table>`);
};

const BODIES = new Map(
  Object.entries<Body>({
    itemize: list('ul'),
    description: list('ul'),
    enumerate: list('ol'),
    tabular,
    figure: float('Figure'),
    wrapfigure: afterLayout(2, float('Figure')),
    table: float('Table'),
    center: setApart,
    flushleft: setApart,
    flushright: setApart,
    minipage: afterLayout(1, setApart),
    quote: quotation,
    quotation,
    Input: section('Input'),
    Output: section('Output'),
    Interaction: section('Interaction'),
  }),
);

/** Reads from just after `\begin` to the end of its `\end`. */
export function environment(parser: Parser): Piece[] {
  const { source } = parser;
  const written = source.rawArgument();
  const name = written.replace(/\*$/, '');
  const end = `\\end{${written}}`;

  if (name === 'verbatim' || name === 'lstlisting') {
    if (name === 'lstlisting') source.skipOptions();
    const text = source.verbatimUntil(end).replace(/^[ \t]*\n/, '');
    return block(`<pre>${escaped(text.trimEnd())}</pre>`);
  }
  const maths = MATHS.get(name);
  if (maths) return parser.maths(`\\begin{${maths}}${source.sourceUntil(end, 'drop-comments')}\\end{${maths}}`, true);

  const pieces = BODIES.get(name)?.(parser);
  if (!pieces) throw new BeyondSubset();
  source.expect(END);
  if (source.rawArgument() !== written) throw new BeyondSubset();
  return pieces;
}
