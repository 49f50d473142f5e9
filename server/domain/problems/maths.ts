import katex from 'katex';
import { escaped } from './latex/flow.ts';
import { PastLimit, requireRoomFor, STATEMENT_LIMITS } from './statement-limits.ts';

/** KaTeX's default. Its own commands, such as `\dots`, count too. */
const MAX_EXPANSIONS = 1000;
const DEFINITION = /\\(?:[gex]?def|(?:new|renew|provide)command)(?![a-zA-Z])/;

export type MathsRenderer = (source: string, displayMode: boolean, macros?: Record<string, string>) => string;

/** Where each alphabet starts among Unicode's mathematical letters, and those of its letters that were encoded earlier. */
const ALPHABETS: Record<string, [start: number, earlier: string]> = {
  'double-struck': [0x1d538, 'ℂℍℕℙℚℝℤ'],
  script: [0x1d49c, 'ℬℰℱℋℐℒℳℛℯℊℴ'],
  fraktur: [0x1d504, 'ℭℌℑℜℨ'],
};
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** Chromium ignores `mathvariant`. The stylesheet imitates it where a font can. */
const withAlphabets = (mathml: string): string =>
  mathml.replace(
    / mathvariant="(double-struck|script|fraktur)">([A-Za-z])</g,
    (_whole, variant: string, letter: string) => {
      const [start, earlier] = ALPHABETS[variant] as [number, string];
      const own = [...earlier].find((one) => one.normalize('NFKC') === letter);
      return `>${own ?? String.fromCodePoint(start + LETTERS.indexOf(letter))}<`;
    },
  );

/** MathML needs no fonts, scripts or inline styles, so it works offline and under the content security policy. */
function renderFormula(source: string, displayMode: boolean, macros: Record<string, string>): string {
  const { formulaCharacters, expandedCharacters } = STATEMENT_LIMITS;
  const fault = (what: string): PastLimit => new PastLimit(`The formula that begins "${source.slice(0, 40)}" ${what}`);
  if (source.length > formulaCharacters)
    throw fault(`passes the limit of ${formulaCharacters.toLocaleString('en')} characters. Split it.`);
  const definesMacros = DEFINITION.test(source);
  // Each expansion of such a macro may repeat most of the formula.
  const maxExpand = Math.min(MAX_EXPANSIONS, definesMacros ? Math.floor(expandedCharacters / source.length) : Infinity);
  try {
    const mathml = katex.renderToString(source, {
      displayMode,
      maxExpand,
      macros: { '\\mbox': '\\text', ...macros },
      output: 'mathml',
      strict: false,
    });
    return withAlphabets(mathml.replace(/ style="[^"]*"/g, ''));
  } catch (error) {
    if (definesMacros && String(error).includes('Too many expansions'))
      throw fault(`passes the limit of ${maxExpand} macro expansions for its length. Write its macros out.`);
    return `<code class="broken-maths">${escaped(source)}</code>`;
  }
}

/** Makes a renderer for one statement, which gives up once the formulas alone are too large for a page. */
export function mathsRenderer(): MathsRenderer {
  let characters = 0;
  return (source, displayMode, macros = {}) => {
    const html = renderFormula(source, displayMode, macros);
    characters += html.length;
    requireRoomFor(characters);
    return html;
  };
}
