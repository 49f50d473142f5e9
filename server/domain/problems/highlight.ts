import { parser as cpp } from '@lezer/cpp';
import { parser as go } from '@lezer/go';
import { classHighlighter, highlightCode } from '@lezer/highlight';
import { parser as java } from '@lezer/java';
import { parser as javascript } from '@lezer/javascript';
import { parser as python } from '@lezer/python';
import { parser as rust } from '@lezer/rust';
import { escapeHtml } from 'markdown-it/lib/common/utils.mjs';

/** Each grammar, with the names and file extensions of its languages. */
const GRAMMARS = [
  { parser: cpp, names: ['c', 'cc', 'cpp', 'cxx', 'c++', 'h', 'hpp'] },
  { parser: go, names: ['go'] },
  { parser: java, names: ['java'] },
  { parser: javascript, names: ['javascript', 'js', 'mjs', 'cjs'] },
  { parser: javascript.configure({ dialect: 'ts' }), names: ['typescript', 'ts'] },
  { parser: python, names: ['python', 'python3', 'py'] },
  { parser: rust, names: ['rust', 'rs'] },
];

/**
 * Returns code as HTML, or null for an unknown language. `language` is a name or a file extension.
 * Some texts make a grammar very slow, so call this only in a parser's process.
 */
export function highlight(code: string, language: string): string | null {
  const grammar = GRAMMARS.find(({ names }) => names.includes(language.toLowerCase()));
  if (!grammar) return null;
  const pieces: string[] = [];
  const putText = (text: string, classes: string): void =>
    void pieces.push(classes ? `<span class="${classes}">${escapeHtml(text)}</span>` : escapeHtml(text));
  highlightCode(code, grammar.parser.parse(code), classHighlighter, putText, () => pieces.push('\n'));
  return pieces.join('');
}
