import sanitize from 'sanitize-html';
import type { FileAddress } from './markdown.ts';
import { mathsRenderer } from './maths.ts';

/** What Polygon and Google's archive put around a statement, and the page has already. */
const FURNITURE = /(^| )(header|sample-tests|material-icons|sample-header-(copy|download)-button)( |$)/;
/** Polygon and Google mark inline maths with three dollar signs, and display maths with more. */
const MATHS = /(\${6}|\${4}|\${3})(.+?)\1/gs;
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"' };

function withMaths(html: string): string {
  const render = mathsRenderer();
  const formula = (_whole: string, dollars: string, source: string): string =>
    render(
      source.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity),
      dollars.length > 3,
    );
  // Cleaned HTML has no angle bracket but in its tags.
  return html.replace(/(^|>)([^<]+)/g, (_whole, before: string, text: string) => before + text.replace(MATHS, formula));
}

export function renderHtml(text: string, fileAddress: FileAddress, missingFigures = new Set<string>()): string {
  const addressOf = (written = ''): string | null => fileAddress(written.replace(/^\.\//, ''));
  let titles = 0;
  const cleaned = sanitize(text, {
    allowedTags: [
      ...sanitize.defaults.allowedTags.filter((tag) => !['main', 'nav', 'header', 'footer'].includes(tag)),
      'img',
      'del',
    ],
    allowedAttributes: {
      a: ['href', 'rel'],
      img: ['src', 'alt'],
      ol: ['start', 'type'],
      td: ['colspan', 'rowspan'],
      th: ['colspan', 'rowspan'],
    },
    allowedClasses: { code: ['language-*'] },
    allowedSchemes: ['http', 'https'],
    nonTextTags: ['script', 'style', 'textarea', 'option', 'title'],
    exclusiveFilter: ({ tag, attribs }) =>
      tag === 'h1' ? ++titles === 1 : tag !== 'tr' && FURNITURE.test(attribs.class ?? ''),
    transformTags: {
      h3: 'h2',
      h4: 'h3',
      tt: 'code',
      div: (tagName, attribs) => ({ tagName: attribs.class === 'section-title' ? 'h2' : tagName, attribs }),
      span: (tagName, attribs) => ({
        tagName:
          { 'tex-font-style-bf': 'strong', 'tex-font-style-it': 'em', 'tex-font-style-tt': 'code' }[
            attribs.class ?? ''
          ] ?? tagName,
        attribs,
      }),
      a(tagName, { href = '', class: kind = '' }) {
        const address = /^https?:\/\//i.test(href) ? href : addressOf(href);
        return {
          tagName: address ? tagName : 'span',
          attribs: { href: address ?? '', rel: 'noreferrer', class: kind },
        };
      },
      img(tagName, { src = '', alt = 'Figure' }): sanitize.Tag {
        const address = addressOf(src);
        if (address) return { tagName, attribs: { src: address, alt } };
        missingFigures.add(src);
        return { tagName: 'span', attribs: {} };
      },
    },
  });
  return withMaths(cleaned);
}
