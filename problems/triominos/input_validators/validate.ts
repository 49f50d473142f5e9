// Checks the form only: a game that breaks the rules of play is a proper input, and its answer is "invalid".
import { type Fault, quote, validateInput } from '#lib/validation.ts';

const FURTHEST_ROW_OR_COLUMN = 100;

function faultInLocation(location: string): string | undefined {
  const numbers = /^[NS](\d+)(?:[EW](\d+))?$/.exec(location)?.slice(1);
  if (!numbers) {
    return `${quote(location)} is not a location; write a row such as N1 or S2, then optionally a column such as E3 or W4`;
  }
  if (numbers.some((number = '1') => number.startsWith('0') || Number(number) > FURTHEST_ROW_OR_COLUMN)) {
    return `${quote(location)} is out of range; rows and columns run from 1 to ${FURTHEST_ROW_OR_COLUMN}, with no leading zero`;
  }
  return undefined;
}

function faultInPlay(line: string): string | undefined {
  if (line.includes('\t')) return 'there is a tab inside the play; separate the location and the piece with spaces';
  const [location = '', piece, ...extra] = line.split(/ +/);
  if (piece === undefined || extra.length > 0) {
    return `${quote(line)} is not a play; write a location and a piece, such as N1E1 044`;
  }
  const pieceFault = /^[0-5]{3}$/.test(piece)
    ? undefined
    : `${quote(piece)} is not a piece; write three digits from 0 to 5`;
  return faultInLocation(location) ?? pieceFault;
}

function findFault(lines: readonly string[]): Fault | undefined {
  if (!lines[0]) return { lineNumber: 1, reason: 'the input must start with the first play of a game' };
  for (const [index, line] of lines.entries()) {
    if (line === '' && lines[index - 1] === '') {
      return { lineNumber: index + 1, reason: 'this is a second blank line; games are separated by exactly one' };
    }
    const reason = line === '' ? undefined : faultInPlay(line);
    if (reason) return { lineNumber: index + 1, reason };
  }
  return undefined;
}

validateInput(findFault);
