import { environment } from './environments.ts';
import { asContent, block, escaped, inline, type Piece } from './flow.ts';
import type { Command, Parser } from './parser.ts';
import { BeyondSubset } from './scanner.ts';

/** In the order to try for a figure named without one. */
const FIGURE_EXTENSIONS = ['', '.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp', '.pdf'];

/** A reference may come before its label, so it is filled in last. Escaped text can never look like this. */
const referenceTo = (label: string): string => `<ref ${escaped(label)}>`;

export function withReferences(html: string, labels: Map<string, string>): string {
  return html.replace(/<ref [^>]*>/g, (reference) => {
    const number = labels.get(reference);
    if (!number) throw new BeyondSubset();
    return number;
  });
}

function picture({ fileAddress, missingFigures }: Parser, written: string): string {
  const name = written.trim().replace(/^\.\//, '');
  for (const file of FIGURE_EXTENSIONS.map((extension) => name + extension)) {
    const address = fileAddress(file);
    if (!address) continue;
    // A browser cannot show a PDF as an image.
    if (/\.pdf$/i.test(file)) return `<a href="${escaped(address)}">Open the figure (${escaped(file)})</a>`;
    return `<img src="${escaped(address)}" alt="Figure: ${escaped(name)}">`;
  }
  missingFigures.add(name);
  return `<em>[Missing figure ${escaped(name)}]</em>`;
}

function link(parser: Parser, label: (address: string) => string): Piece[] {
  const address = parser.source
    .rawArgument()
    .replace(/\\([%#&_~])/g, '$1')
    .trim();
  const html = label(address);
  return inline(/^https?:\/\//i.test(address) ? `<a href="${escaped(address)}" rel="noreferrer">${html}</a>` : html);
}

const heading =
  (tag: string): Command =>
  (parser) => {
    parser.source.skipOptions();
    return block(`<${tag}>${asContent(parser.argument())}</${tag}>`);
  };

const lineBreak: Command = ({ source }) => {
  source.take(/\*?(?:\[[-\d. ]{1,12}[a-z]{2}\])?/y);
  return inline('<br>');
};

const reference: Command = ({ source }) => inline(referenceTo(source.rawArgument()));

export const COMMANDS = new Map(
  Object.entries<Command>({
    begin: environment,
    section: heading('h2'),
    subsection: heading('h3'),
    subsubsection: heading('h4'),
    paragraph: heading('h4'),
    par: () => block(''),
    '\\': lineBreak,
    newline: lineBreak,
    linebreak: lineBreak,
    ref: reference,
    href: (parser) => link(parser, () => asContent(parser.argument())),
    url: (parser) => link(parser, escaped),
    ensuremath: (parser) => parser.maths(parser.source.rawArgument(), false),
    verb: ({ source }) => inline(`<code>${escaped(source.verbatimUntil(source.expect(/\S/y)))}</code>`),

    label({ source, labels, float, captionCounts }) {
      const label = source.rawArgument();
      // Before the caption, the figure has not been counted yet.
      if (float) labels.set(referenceTo(label), String(captionCounts[float.kind] + (float.caption ? 0 : 1)));
      return [];
    },

    caption(parser) {
      const { float } = parser;
      if (!float || float.caption) throw new BeyondSubset();
      parser.source.skipOptions();
      const number = parser.captionCounts[float.kind] + 1;
      float.caption = `${float.kind} ${number}: ${asContent(parser.argument())}`;
      parser.captionCounts[float.kind] = number;
      return [];
    },

    footnote(parser) {
      const text = asContent(parser.argument());
      return inline(`<sup>${parser.footnotes.push(text)}</sup>`);
    },

    includegraphics(parser) {
      parser.source.skipOptions();
      return inline(picture(parser, parser.source.rawArgument()));
    },

    illustration(parser) {
      parser.source.rawArgument(); // Its width on a printed page.
      const image = picture(parser, parser.source.rawArgument());
      const caption = asContent(parser.argument());
      return block(`<figure class="illustration">${image}<figcaption>${caption}</figcaption></figure>`);
    },
  }),
);
