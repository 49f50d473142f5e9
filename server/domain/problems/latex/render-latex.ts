import type { FileAddress } from '../markdown.ts';
import { COMMANDS, withReferences } from './commands.ts';
import { asParagraphs } from './flow.ts';
import { Parser } from './parser.ts';
import { BeyondSubset } from './scanner.ts';

const END_OF_TEXT = /$/y;

/** A LaTeX statement as safe HTML, or null if it uses more than the subset that statements usually keep to. */
export function renderLatex(text: string, fileAddress: FileAddress, missingFigures = new Set<string>()): string | null {
  const parser = new Parser(text.replace(/\r\n?/g, '\n'), fileAddress, missingFigures, COMMANDS);
  try {
    const body = asParagraphs(parser.until(END_OF_TEXT));
    const notes = parser.footnotes.map((note) => `<li>${note}</li>`).join('');
    return withReferences(notes ? `${body}\n<ol class="footnotes">${notes}</ol>` : body, parser.labels);
  } catch (error) {
    if (error instanceof BeyondSubset) return null;
    throw error;
  }
}
