// The site's own texts in Markdown: its front page, privacy notice and terms.

import { LRUCache } from 'lru-cache';

const MAX_DESCRIPTION_LENGTH = 200;

const rendered = new LRUCache<string, string>({
  max: 20,
  ignoreFetchAbort: true,
  // The renderer takes a while to load, and a classroom's judge has no such text.
  fetchMethod: async (text) => (await import('../../domain/problems/markdown.ts')).renderPlainMarkdown(text),
});

export const siteTextHtml = async (text: string): Promise<string> => (text ? rendered.forceFetch(text) : '');

/** The words of a text's first paragraph, for link previews. */
export function descriptionOf(html: string): string {
  const words = /<p>(.*?)<\/p>/s.exec(html)?.[1]?.replace(/<[^>]*>/g, '') ?? '';
  const characters = { amp: '&', lt: '<', gt: '>', quot: '"' };
  const text = words.replace(/&(amp|lt|gt|quot);/g, (_, name: keyof typeof characters) => characters[name]);
  return text.replace(/\s+/g, ' ').slice(0, MAX_DESCRIPTION_LENGTH).toWellFormed();
}
