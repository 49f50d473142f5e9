import type { Node } from '@unified-latex/unified-latex-types';
import { block, escaped, inline, type Piece } from './flow.ts';
import { type Command, type Page, rawText } from './page.ts';
import { SECTIONS } from './symbols.ts';

/** The extensions to try, in order, for a figure that is named without one. */
const FIGURE_EXTENSIONS = ['', '.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp', '.pdf'];

/** A reference may come before its label, so it is filled in last. Escaped text can never look like this. */
const referenceTo = (label: Node[]): string => `<ref ${escaped(rawText(label))}>`;

export const withReferences = (html: string, labels: Map<string, string>): string =>
  html.replace(/<ref [^>]*>/g, (reference) => labels.get(reference) ?? '?');

function picture({ fileAddress, missingFigures }: Page, written: Node[]): string {
  const name = rawText(written).replace(/^\.\//, '');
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

function link(written: Node[], label?: string): Piece[] {
  const address = rawText(written).replace(/\\([%#$&_~])/g, '$1');
  const html = label ?? escaped(address);
  return inline(/^https?:\/\//i.test(address) ? `<a href="${escaped(address)}" rel="noreferrer">${html}</a>` : html);
}

const heading = (tag: string): Command => [
  's o m',
  (page, _star, _short, title) => block(`<${tag}>${page.content(title)}</${tag}>`),
];

/** A command that shows only its last argument. */
const lastOf = (signature: string): Command => [signature, (page, ...given) => page.show(given.at(-1) ?? [])];

const definition: Command = [
  's m o o m',
  (page, _star, name, count, fallback, body) => {
    const kinds = Array.from({ length: Math.min(9, Number(rawText(count)) || 0) }, () => 'm');
    if (kinds.length > 0 && fallback.length > 0) kinds[0] = `O{${rawText(fallback).replace(/[{}]/g, '')}}`;
    return page.define(rawText(name), kinds.join(' '), body);
  },
];

const caption = (page: Page, text: Node[]): Piece[] => {
  const { float } = page;
  if (!float || float.caption) return block(`<p>${page.content(text)}</p>`);
  const number = page.captionCounts[float.kind] + 1;
  float.caption = `${float.kind} ${number}: ${page.content(text)}`;
  page.captionCounts[float.kind] = number;
  return [];
};

const lineBreak: Command = ['!s !o', () => inline('<br>')];
const reference: Command = ['m', (_page, label) => inline(referenceTo(label))];

export const COMMANDS = new Map(
  Object.entries<Command>({
    ...Object.fromEntries(
      [...SECTIONS].map(([name, title]): [string, Command] => [name, ['', () => block(`<h2>${title}</h2>`)]]),
    ),
    section: heading('h2'),
    subsection: heading('h3'),
    subsubsection: heading('h4'),
    paragraph: heading('h4'),
    par: ['', () => block('')],
    '\\': lineBreak,
    newline: lineBreak,
    linebreak: lineBreak,
    ref: reference,
    newcommand: definition,
    renewcommand: definition,
    providecommand: definition,
    multirow: lastOf('o m o m o m'),
    textcolor: lastOf('o m m'),
    colorbox: lastOf('o m m'),
    raisebox: lastOf('m o o m'),
    resizebox: lastOf('s m m m'),
    scalebox: lastOf('m o m'),
    parbox: lastOf('o o o m m'),
    makebox: lastOf('o o m'),
    centerline: lastOf('m'),
    frame: lastOf('m'),
    footnotetext: lastOf('o m'),
    href: ['m m', (page, address, label) => link(address, page.content(label))],
    url: ['m', (_page, address) => link(address)],
    ensuremath: ['m', (page, source) => page.maths(rawText(source), false)],
    caption: ['s o m', (page, _star, _short, text) => caption(page, text)],
    captionof: ['m m', (page, _kind, text) => caption(page, text)],
    footnote: ['m', (page, text) => inline(`<sup>${page.footnotes.push(page.content(text))}</sup>`)],
    includegraphics: ['s o m', (page, _star, _size, name) => inline(picture(page, name))],
    epigraph: [
      'm m',
      (page, text, source) =>
        block(`<blockquote><p>${page.content(text)}</p><p>— ${page.content(source)}</p></blockquote>`),
    ],
    // The Italian olympiad's way of adding a section's command.
    createsection: [
      'm m',
      (page, name, title) =>
        page.define(rawText(name), '', [
          { type: 'macro', content: 'section' },
          { type: 'group', content: title },
        ]),
    ],
    label: [
      'm',
      ({ labels, float, captionCounts }, label) => {
        // Before the caption, the figure has not been counted yet.
        if (float) labels.set(referenceTo(label), String(captionCounts[float.kind] + (float.caption ? 0 : 1)));
        return [];
      },
    ],
    illustration: [
      'm m m',
      (page, _width, name, text) =>
        block(
          `<figure class="illustration">${picture(page, name)}<figcaption>${page.content(text)}</figcaption></figure>`,
        ),
    ],
  }),
);
