import { tex } from '@mdit/plugin-tex';
import MarkdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { bracketMaths } from './bracket-maths.ts';
import { withDirection } from './direction.ts';
import { type MathsRenderer, mathsRenderer } from './maths.ts';

/** The address of one of the statement's own files, or null if it has none by that name. */
export type FileAddress = (name: string) => string | null;

interface RenderContext {
  fileAddress: FileAddress;
  missingFigures: Set<string>;
  renderMaths: MathsRenderer;
  hasMaths: boolean;
}

const markdown: MarkdownIt = new MarkdownIt({ html: false })
  .use(footnotes as unknown as (markdown: MarkdownIt) => void)
  .use(tex, {
    render: (source: string, displayMode: boolean, { renderMaths }: RenderContext) => renderMaths(source, displayMode),
  });

bracketMaths(markdown, ({ hasMaths }: RenderContext) => hasMaths);

// Table cells are aligned with inline styles, which the content security policy forbids.
markdown.core.ruler.push('align-by-class', ({ tokens }) => {
  for (const token of tokens) {
    const side = token.attrGet('style')?.split(':')[1];
    if (side) token.attrs = [['class', `align-${side}`]];
  }
});

markdown.renderer.rules.image = (tokens, index, options, { fileAddress, missingFigures }: RenderContext, renderer) => {
  const token = tokens[index];
  const { escapeHtml } = markdown.utils;
  const description = escapeHtml(renderer.renderInlineAsText(token?.children ?? [], options, {}));
  const name = markdown.normalizeLinkText(token?.attrGet('src') ?? '').replace(/^\.\//, '');
  const address = fileAddress(name);
  if (address) return `<img src="${escapeHtml(address)}" alt="${description}">`;
  missingFigures.add(name);
  return `<em data-figure="${escapeHtml(name)}">[Missing figure ${escapeHtml(name)}: ${description}]</em>`;
};

markdown.renderer.rules.link_open = (tokens, index, options, { fileAddress }: RenderContext, renderer) => {
  const address = fileAddress(markdown.normalizeLinkText(tokens[index]?.attrGet('href') ?? '').replace(/^\.\//, ''));
  if (address) tokens[index]?.attrSet('href', address);
  return renderer.renderToken(tokens, index, options);
};

/** Renders Markdown without figures or maths, which could take long. */
export function renderPlainMarkdown(text: string): string {
  const renderMaths = (source: string): string => markdown.utils.escapeHtml(`$${source}$`);
  const context: RenderContext = {
    fileAddress: () => null,
    missingFigures: new Set(),
    renderMaths,
    hasMaths: false,
  };
  return withDirection(markdown.render(text, context));
}

export function renderMarkdown(text: string, fileAddress: FileAddress, missingFigures = new Set<string>()): string {
  const context: RenderContext = { fileAddress, missingFigures, renderMaths: mathsRenderer(), hasMaths: true };
  // The package format's markers say where samples go. Ours always follow the text.
  return markdown.render(text.replace(/\{\{(nextsample|remainingsamples)\}\}/g, ''), context);
}
