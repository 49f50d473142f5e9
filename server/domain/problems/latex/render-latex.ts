import { parseMinimal } from '@unified-latex/unified-latex-util-parse';
import type { FileAddress } from '../markdown.ts';
import { COMMANDS, withReferences } from './commands.ts';
import { environment } from './environments.ts';
import { asParagraphs } from './flow.ts';
import { Page } from './page.ts';

const INLINE_CODE =
  /\\(?:lstinline\b(?:\[[^\]]{0,200}\])?|mint(?:inline)?\b(?:\[[^\]]{0,200}\])?(?:\{[\w+]*\})?)(?:\{([^}]{0,1000})\})?/g;

/** What the parser would misread: NULs, inline code, percent signs in addresses, and commands with an at sign. */
const readable = (text: string): string =>
  text
    .replaceAll('\0', '')
    .replace(/\r\n?/g, '\n')
    .replace(INLINE_CODE, (_, code?: string) => (code === undefined ? '\\verb' : `\\verb\r${code}\r`))
    .replace(/\\(?:url|href)\{[^{}\n]*/g, (start) => start.replace(/(?<!\\)[%#$]/g, '\\$&'))
    .replace(/\\makeatletter.{0,5000}?\\makeatother/gs, '');

/** The parser reads to the end of the text for each group or environment that is left open, which is quadratic. */
const MAX_OPEN_AT_ONCE = 200;

function isNestedTooDeeply(text: string): boolean {
  let groups = 0;
  let environments = 0;
  for (const [mark] of text.matchAll(/\\(?:begin\b|end\b|.)|[{}]/g)) {
    groups = Math.max(0, groups + Number(mark === '{') - Number(mark === '}'));
    environments = Math.max(0, environments + Number(mark === '\\begin') - Number(mark === '\\end'));
    if (groups + environments > MAX_OPEN_AT_ONCE) return true;
  }
  return false;
}

/** A LaTeX statement as safe HTML. A part that cannot be shown costs only that part; null if it is nested too deeply to read. */
export function renderLatex(text: string, fileAddress: FileAddress, missingFigures = new Set<string>()): string | null {
  if (isNestedTooDeeply(text)) return null;
  const page = new Page(fileAddress, missingFigures, COMMANDS, environment);
  try {
    const body = asParagraphs(page.show(parseMinimal(readable(text)).content));
    const notes = page.footnotes.map((note) => `<li>${note}</li>`).join('');
    return withReferences(notes ? `${body}\n<ol class="footnotes">${notes}</ol>` : body, page.labels);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
