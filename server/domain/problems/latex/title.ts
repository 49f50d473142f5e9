import { ACCENTS, SYMBOLS } from './symbols.ts';

/** The name that a LaTeX statement gives its problem, as plain text. */
export function latexTitle(text: string): string | null {
  const plain = /^%+ ?plainproblemname:(.*)$/m.exec(text)?.[1];
  const written = /^[ \t]*\\problemname ?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,99}\}){0,99}\}){1,200})\}/m.exec(text)?.[1];
  return (plain ?? withoutMarkup(written ?? '')).replace(/\s+/g, ' ').trim() || null;
}

function withoutMarkup(latex: string): string {
  return latex
    .replace(/\\([`'^"~=.]|[a-zA-Z](?=\{))\{?([a-zA-Z])\}?/g, (written: string, accent: string, letter: string) =>
      ACCENTS.has(accent) ? (letter + ACCENTS.get(accent)).normalize() : written,
    )
    .replace(/\\([a-zA-Z]+|.)|[{}$]/g, (_, command: string | undefined) => SYMBOLS.get(command ?? '') ?? '')
    .replaceAll('~', ' ');
}
