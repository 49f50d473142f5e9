import { describe, expect, it } from 'vitest';
import { readFixture, useProblemPackage } from './problem-package.ts';
import { testSoundness } from './soundness.ts';

const triominos = useProblemPackage('triominos');

describe('the package', () => testSoundness(triominos, { slipCount: 5 }));

const verdictsIn = (output: string) => output.split('\n').slice(1, -2);

describe.each(triominos.acceptedSolvers)('%s', (solver) => {
  it("reproduces the original contest's sample", () => {
    const output = triominos.solve(readFixture('triominos/original-sample.in'), solver);
    expect(output).toBe(readFixture('triominos/original-sample.ans'));
  });

  it('applies each rule', () => {
    const verdicts = {
      'N1 403\nN1E1 044\nN2E1 544\nN2 415': 'valid',
      'N1 012\nS1 021': 'valid',
      'S1 012': 'invalid',
      'N1 012\nN2 034': 'invalid',
      'N1 012\nS100W100 345': 'invalid',
      'N1 012\nS1 312': 'invalid',
      'N1 112\nN1W1 211': 'invalid',
      'N1 012\nS1 321\nN1 412': 'invalid',
    };
    const output = triominos.solve(`${Object.keys(verdicts).join('\n\n')}\n`, solver);
    expect(verdictsIn(output)).toEqual(Object.values(verdicts));
  });
});

it('masks the team number and nothing else', () => {
  const mask = new RegExp(triominos.settings.comparison.masks[0]);
  const lines = ['Program 6 by team 42', 'End of program 6 by team 7', 'Program 7 by team 42', 'valid'];
  const expected = ['Program 6 by team ', 'End of program 6 by team ', 'Program 7 by team ', 'valid'];
  expect(lines.map((line) => line.replace(mask, ''))).toEqual(expected);
});

describe('the generator', () => {
  it('makes valid and invalid games of the same lengths', () => {
    const input = triominos.generate('lengths', triominos.settings.recipes.large.personal_args);
    const verdicts = verdictsIn(triominos.solve(input));
    const lengths = input.split('\n\n').map((game) => game.trim().split('\n').length);
    const lengthsOf = (verdict: string) => lengths.filter((_, index) => verdicts[index] === verdict).sort();
    expect(lengthsOf('valid')).toHaveLength(500);
    expect(lengthsOf('invalid')).toEqual(lengthsOf('valid'));
  });

  it('reaches two-digit rows and columns in every direction', () => {
    const directions = triominos.read('data/secret/tricky.in').match(/[NSEW](?=\d\d)/g);
    expect(new Set(directions)).toEqual(new Set('NSEW'));
  });
});

describe('the validator', () => {
  it('accepts games that break the rules of play, out to row and column 100', () => {
    expect(triominos.validate('S100W100 000\nS100W100 000\n\nN100E100 555\n').status).toBe(42);
  });

  it.each([
    ['', 'Line 1: the input must start with the first play of a game'],
    ['\nN1 012', 'Line 1: the input must start with the first play of a game'],
    ['N1 012\n\n\nN1 012', 'Line 3: this is a second blank line'],
    ['N1 012\nS1', 'Line 2: "S1" is not a play'],
    ['N1 012 3', 'Line 1: "N1 012 3" is not a play'],
    ['N1\t012', 'Line 1: there is a tab inside the play'],
    ['N1 012\n\nE1 012', 'Line 3: "E1" is not a location'],
    ['n1 012', 'Line 1: "n1" is not a location'],
    ['N0 012', 'Line 1: "N0" is out of range; rows and columns run from 1 to 100'],
    ['S101 012', 'Line 1: "S101" is out of range'],
    ['N1E0 012', 'Line 1: "N1E0" is out of range'],
    ['N1W101 012', 'Line 1: "N1W101" is out of range'],
    ['N01 012', 'Line 1: "N01" is out of range'],
    ['N1 016', 'Line 1: "016" is not a piece; write three digits from 0 to 5'],
    ['N1 01', 'Line 1: "01" is not a piece'],
    [`N1 ${'0'.repeat(30)}`, `Line 1: "${'0'.repeat(20)}..." is not a piece`],
  ])('refuses %j', (input, fault) => {
    expect(triominos.validate(`${input}\n`)).toMatchObject({ status: 43, stderr: expect.stringContaining(fault) });
  });
});
