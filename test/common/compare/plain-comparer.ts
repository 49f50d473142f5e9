import type { ComparisonRules } from '../../../common/compare/rules.ts';

// The rules written as simply as possible, on whole strings with LF line ends, to check the fast comparer against.

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$/;

const LOOK_ALIKES = { '\u00a0': ' ', '\u202c': '', '١': '1', '－': '-' };

const isNumber = (token: string) => DECIMAL.test(token) && Number.isFinite(Number(token));
const trimEnd = (line: string) => line.replace(/[ \t]+$/, '');
const tokensOf = (text: string) => text.match(/[^ \t\n]+/g) ?? [];
const gapsOf = (text: string) => text.split(/[^ \t\n]+/);
const lowerCase = (token: string) => token.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
const allMatch = (first, second, same) =>
  first.length === second.length && first.every((item, at) => same(item, second[at]));

function sameToken(answer: string, output: string, rules: ComparisonRules) {
  const { absoluteTolerance, relativeTolerance } = rules;
  if ((absoluteTolerance !== null || relativeTolerance !== null) && isNumber(answer)) {
    const error = isNumber(output) ? Math.abs(Number(output) - Number(answer)) : Number.NaN;
    return error <= (absoluteTolerance ?? 0) || error <= (relativeTolerance ?? 0) * Math.abs(Number(answer));
  }
  return rules.ignoreCase ? lowerCase(answer) === lowerCase(output) : answer === output;
}

function sameText(answer: string, output: string, rules: ComparisonRules) {
  const sameSpacing = rules.ignoreSpacing || allMatch(gapsOf(answer), gapsOf(output), Object.is);
  return sameSpacing && allMatch(tokensOf(answer), tokensOf(output), (one, other) => sameToken(one, other, rules));
}

function applyMasks(text: string, { masks, ignoreCase }: ComparisonRules) {
  const maskLine = (line: string) =>
    masks.reduce((kept, mask) => kept.replace(new RegExp(mask, ignoreCase ? 'gi' : 'g'), ''), trimEnd(line));
  return text.replace(/[^\n]+/g, (line) => maskLine(line) + line.slice(trimEnd(line).length));
}

function linesOf(text: string, rules: ComparisonRules) {
  const lines = text.split('\n').map((line, index) => ({ text: trimEnd(line), number: index + 1 }));
  while (lines.at(-1)?.text === '') lines.pop();
  return lines.filter((line) => line.text !== '' || !rules.ignoreBlankLines);
}

/** In `lines` mode, the first line of the output that differs, or null. */
export function firstDifferingLine(answer: string, output: string, rules: ComparisonRules) {
  const expected = linesOf(applyMasks(answer, rules), rules);
  const found = linesOf(applyMasks(output, rules), rules);
  const line = found.find(({ text }, at) => at >= expected.length || !sameText(expected[at].text, text, rules));
  if (line) return line.number;
  return found.length < expected.length ? (found.at(-1)?.number ?? 0) + 1 : null;
}

function valuesAreRight(answer: string, output: string, rules: ComparisonRules) {
  const lenient = { ...rules, ignoreCase: true };
  const plain = (text: string) => text.replace(/[\u00a0\u202c١－]/g, (character) => LOOK_ALIKES[character]);
  const valuesOf = (text: string, reading) => tokensOf(applyMasks(plain(text), reading).normalize().toLowerCase());
  const sameValue = (one: string, other: string) =>
    sameToken(one, other, lenient) || (isNumber(one) && sameToken(one, other.replace(',', '.'), lenient));
  return [rules, lenient, { ...rules, masks: [] }].some((reading) =>
    allMatch(valuesOf(answer, reading), valuesOf(output, reading), sameValue),
  );
}

export function plainVerdict(answer: string, output: string, rules: ComparisonRules) {
  const accepted =
    rules.mode === 'lines'
      ? firstDifferingLine(answer, output, rules) === null
      : sameText(applyMasks(answer, rules), applyMasks(output, rules), rules);
  if (accepted) return 'accepted';
  return valuesAreRight(answer, output, rules) ? 'presentation-error' : 'wrong-answer';
}
