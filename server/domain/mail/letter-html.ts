// A mail in the site's own look. Mail programs drop style sheets, so each element carries its style.

import { escapeHtml } from 'markdown-it/lib/common/utils.mjs';
import type { Language } from '../../../common/words/language.ts';
import { shadesOf } from '../site/colours.ts';
import { bitmapLogoPathOf, type Site } from '../site/site.ts';

/** A link shows its whole address, so that its reader sees where it leads. */
function paragraphHtml(paragraph: string | URL, accent: string): string {
  const text = escapeHtml(`${paragraph}`);
  if (typeof paragraph === 'string') return `<p>${text}</p>`;
  return `<p><a href="${text}" dir="ltr" style="color:${accent};font-weight:600;word-break:break-all">${text}</a></p>`;
}

export function letterHtml(site: Site, origin: string, language: Language, paragraphs: (string | URL)[]): string {
  const { accent } = shadesOf(site.colour, 'light');
  const logoPath = bitmapLogoPathOf(site);
  const logo = logoPath
    ? `<img src="${escapeHtml(origin + logoPath)}" alt="" height="40" style="vertical-align:middle"> `
    : '';
  // Webmail drops the html and body elements, and their attributes with them.
  return `<!doctype html>
<div lang="${language.code}" dir="${language.direction}"
  style="max-width:560px;margin:auto;padding:16px;font:16px/1.5 sans-serif;color:#1a1f2a;background:#ffffff">
<h1 style="padding-bottom:12px;border-bottom:3px solid ${accent};font-size:22px;color:${accent}">${logo}${escapeHtml(site.name)}</h1>
${paragraphs.map((paragraph) => paragraphHtml(paragraph, accent)).join('\n')}
<p style="font-size:14px"><bdi>${escapeHtml(site.contact)}</bdi></p>
</div>
`;
}
