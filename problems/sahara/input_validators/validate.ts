import { type Fault, quote, validateInput } from '#lib/validation.ts';
import { BOARD, CELL_COUNT } from '../lib/board.ts';
import { findTrapped, PYRAMIDS_PER_PLAYER, toPosition } from '../lib/rules.ts';

const CELLS_PER_POSITION = 2 * PYRAMIDS_PER_PLAYER;

function faultInPosition(line: string): string | undefined {
  if (line === '') return 'the line is blank; every line before the closing 0 holds a position';
  if (line.includes('\t')) return 'there is a tab between cells; separate them with spaces';

  const words = line.split(/ +/);
  const malformed = words.find((word) => !/^(?:0|[1-9]\d{0,8})$/.test(word));
  if (malformed !== undefined) {
    return `${quote(malformed)} is not a cell; write a number from 1 to ${CELL_COUNT}, with no sign or leading zero`;
  }
  if (words.length !== CELLS_PER_POSITION) {
    return `a position has ${CELLS_PER_POSITION} cells, but this line has ${words.length}`;
  }

  const cells = words.map(Number);
  const outside = cells.find((cell) => !BOARD.has(cell));
  if (outside !== undefined) return `cell ${outside} is not on the board; cells run from 1 to ${CELL_COUNT}`;
  const repeated = cells.find((cell, index) => cells.indexOf(cell) !== index);
  if (repeated !== undefined) return `cell ${repeated} appears twice; a cell holds at most one pyramid`;
  const trapped = findTrapped(toPosition(cells));
  if (trapped !== undefined)
    return `the pyramid on cell ${trapped} is already trapped; none may be trapped at the start`;
  return undefined;
}

function findFault(lines: readonly string[]): Fault | undefined {
  const end = lines.includes('0') ? lines.indexOf('0') : lines.length;
  if (end === 0) return { lineNumber: 1, reason: 'the input must start with at least one position' };

  for (const [index, line] of lines.slice(0, end).entries()) {
    const reason = faultInPosition(line);
    if (reason) return { lineNumber: index + 1, reason };
  }

  if (end === lines.length) return { lineNumber: end + 1, reason: 'the input must end with a line holding only 0' };
  const extra = lines.findIndex((line, index) => index > end && line !== '');
  if (extra === -1) return undefined;
  return { lineNumber: extra + 1, reason: `nothing may follow the closing 0 on line ${end + 1}` };
}

validateInput(findFault);
