// LaTeX's own marks for maths in Markdown, \( … \) and \[ … \].
// The maths plugin's rules for them would take "\[1\] A book" for a formula, and miss a formula within a paragraph.
import type MarkdownIt from 'markdown-it';

const FORMULA = /\\\(((?:[^\\]|\\[^()])+)\\\)|\\\[((?:[^\\]|\\[^[\]])+)\\\]/y;

/** Markdown writes a plain bracket as \[ too, so a formula needs a sign that it is one. */
const SIGN_OF_MATHS = /^\s|\\[a-zA-Z]|[=^]|(?<!\\)_/;

const formulaAt = (text: string, start: number): RegExpExecArray | null => {
  FORMULA.lastIndex = start;
  return FORMULA.exec(text);
};

/** Makes the tokens that the maths plugin renders. `isWanted` is called with each rendering's environment. */
export function bracketMaths<Env>(markdown: MarkdownIt, isWanted: (env: Env) => boolean): void {
  markdown.inline.ruler.before('escape', 'bracket-maths', (state, silent) => {
    const [whole, inline, display] = (isWanted(state.env) && formulaAt(state.src, state.pos)) || [];
    if (!whole || state.pos + whole.length > state.posMax) return false;
    const isIndex = /\w/.test(state.src[state.pos - 1] ?? '');
    if (display && (isIndex || !SIGN_OF_MATHS.test(display))) return false;
    if (!silent) state.push(inline ? 'math_inline' : 'math_block', 'math', 0).content = inline ?? display ?? '';
    state.pos += whole.length;
    return true;
  });

  // A formula that has its lines to itself is one block, even if a line of it starts as a list does.
  markdown.block.ruler.after(
    'blockquote',
    'bracket-maths',
    (state, first, end, silent) => {
      const lineAt = (line: number): string => state.getLines(line, line + 1, state.blkIndent, false).trim();
      if (!isWanted(state.env) || !lineAt(first).startsWith('\\[')) return false;
      let last = first;
      while (!lineAt(last).includes('\\]'))
        if (++last >= end || state.isEmpty(last) || lineAt(last).startsWith('\\[')) return false;
      const text = state.getLines(first, last + 1, state.blkIndent, false).trim();
      const [whole, , display = ''] = formulaAt(text, 0) ?? [];
      if (whole !== text) return false;
      if (silent) return true;
      state.push('math_block', 'math', 0).content = display;
      state.line = last + 1;
      return true;
    },
    { alt: ['paragraph', 'blockquote', 'list'] },
  );
}
