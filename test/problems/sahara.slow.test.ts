import { describe, expect, it } from 'vitest';
import { useProblemPackage } from './problem-package.ts';
import { testSoundness } from './soundness.ts';

const sahara = useProblemPackage('sahara');

describe('the package', () => testSoundness(sahara, { slipCount: 4 }));

const POSITION = '17 30 1 7 48 54 28 11 22 24 42 44';

it.each(sahara.acceptedSolvers)('%s traps 28 only when player one can close its last exit', (solver) => {
  const input = `${POSITION}\n30 1 7 48 54 13 28 11 22 24 42 44\n17 9 1 7 48 54 28 30 22 24 42 44\n0\n`;
  expect(sahara.solve(input, solver)).toBe('1. TRAPPED\n2. FREE\n3. FREE\n');
});

describe('the validator', () => {
  it.each([
    ['a cell past the last', POSITION.replace('44', '55'), 'cell 55 is not on the board; cells run from 1 to 54.'],
    ['cell 0', POSITION.replace('44', '0'), 'cell 0 is not on the board'],
    ['a word', POSITION.replace('44', 'x'), '"x" is not a cell'],
    ['a leading zero', POSITION.replace('44', '04'), '"04" is not a cell'],
    ['a no-break space', `${POSITION}\u00a0`, '"44\\u00a0" is not a cell'],
    ['a very long word', '9'.repeat(100_000), `"${'9'.repeat(20)}..." is not a cell`],
    ['a tab between cells', POSITION.replace(' ', '\t'), 'there is a tab between cells'],
    ['too few cells', POSITION.replace(' 44', ''), 'a position has 12 cells, but this line has 11'],
    ['too many cells', `${POSITION} 45`, 'a position has 12 cells, but this line has 13'],
    ['a repeated cell', POSITION.replace('44', '17'), 'cell 17 appears twice'],
    ['player two already trapped', POSITION.replace('30', '29'), 'the pyramid on cell 28 is already trapped'],
    ['player one already trapped', POSITION.replace('44', '18'), 'the pyramid on cell 17 is already trapped'],
    ['a blank line', '', 'the line is blank'],
  ])('refuses %s', (_rule, line, reason) => {
    const expected = { status: 43, stderr: expect.stringContaining(`Line 2: ${reason}`) };
    expect(sahara.validate(`${POSITION}\n${line}\n0\n`)).toMatchObject(expected);
  });

  it.each([
    ['', 'Line 1: the input must start with at least one position.\n'],
    ['0\n', 'Line 1: the input must start with at least one position.\n'],
    [`${POSITION}\n`, 'Line 2: the input must end with a line holding only 0.\n'],
    [`${POSITION}\n0\n\n${POSITION}\n`, 'Line 4: nothing may follow the closing 0 on line 2.\n'],
  ])('refuses the whole input %j', (input, stderr) => {
    expect(sahara.validate(input)).toMatchObject({ status: 43, stderr });
  });
});
