// The problems that random contests set, and outputs for them whose results are known beforehand.

import { makeProblem } from '../support/problems.ts';

/** An output's first word is its score or value. Any other output is wrong. */
const CHECKER = `const { readFileSync, writeFileSync } = require('fs');
const [value] = readFileSync(0, 'utf8').trim().split(' ');
if (!/^-?\\d/.test(value)) process.exit(43);
writeFileSync(process.argv[4] + 'score.txt', value);
process.exit(42);`;

const VALUES = [0, 1, 2, 2, 4, 5, 10];
const table = (header, rows) => `${[header, ...rows.map((row, index) => `${index + 1},${row}`)].join('\n')}\n`;
const ids = (name, count) => table('id,x', Array(count).fill(name));
const wrong = (dice) => ({ text: `wrong ${dice.pick([1, 2, 3])}`, verdict: 'wrong-answer' });
const unreadable = { text: 'id,y\n1,7\n1,7\n', verdict: 'presentation-error' };

const compared = (tests) => ({
  tests,
  fields: {},
  files: (name) => ({ input: `Input ${name}`, answer: 'yes', points: `${tests[name].points}` }),
  output: (dice, { points }) =>
    dice.chance(0.5)
      ? { text: 'yes', verdict: 'accepted', value: points }
      : dice.pick([wrong(dice), wrong(dice), { text: 'YES', verdict: 'presentation-error' }]),
});

/** The mean error of one public row is that row's error, and likewise for the private one. */
const errors = (tests, hasPrivateRow) => ({
  tests,
  objective: 'min',
  fields: { mode: 'table', measure: 'mae' },
  files: (name) => ({
    input: ids(name, 2),
    answer: hasPrivateRow ? table('id,y,Usage', ['10,Public', '10,Private']) : table('id,y', [10, 10]),
    ...(tests[name].target !== undefined && { target: `${tests[name].target}` }),
  }),
  output(dice) {
    const value = dice.pick(VALUES);
    const final = hasPrivateRow ? dice.pick(VALUES) : value;
    const text = table('id,y', [10 + value, 10 + final]);
    return dice.chance(0.1) ? unreadable : { text, verdict: 'accepted', value, final };
  },
});

const labels = {
  tests: { a: {}, b: {} },
  objective: 'max',
  fields: { mode: 'table', measure: 'accuracy' },
  files: (name) => ({
    input: ids(name, 4),
    answer: table('id,y,Usage', ['cat,Public', 'dog,Public', 'cat,Private', 'dog,Private']),
  }),
  output(dice) {
    const areRight = [0, 1, 2, 3].map(() => dice.chance(0.6));
    const guesses = areRight.map((isRight, row) => ((row % 2 === 0) === isRight ? 'cat' : 'dog'));
    const value = (areRight[0] + areRight[1]) / 2;
    const final = (areRight[2] + areRight[3]) / 2;
    return dice.chance(0.1) ? unreadable : { text: table('id,y', guesses), verdict: 'accepted', value, final };
  },
};

const checked = (tests, objective) => ({
  tests,
  objective,
  fields: { checker: [CHECKER, 'check.js'], ...(objective && { objective }) },
  files: (name) => ({ input: `Input ${name}`, ...(!objective && { points: '10' }) }),
  output(dice) {
    const value = dice.pick(objective ? [...VALUES, -1, -3] : [2, 5, 10, 10]);
    const verdict = objective || value === 10 ? 'accepted' : 'partial';
    return dice.chance(0.25) ? wrong(dice) : { text: `${value}`, verdict, value };
  },
});

export const PROBLEMS = {
  single: compared({ a: { points: 1 } }),
  pair: compared({ a: { points: 30 }, b: { points: 70 } }),
  unaimed: errors({ a: {}, b: {} }, false),
  predicted: errors({ a: {} }, true),
  aimed: errors({ a: { target: 2 }, b: { target: 0 } }, true),
  'half-aimed': errors({ a: { target: 4 }, b: {} }, false),
  labels,
  partial: checked({ a: {}, b: {} }),
  tour: checked({ a: {}, b: {} }, 'min'),
  profit: checked({ a: {}, b: {} }, 'max'),
};

export async function makeProblems(site) {
  for (const [slug, { fields, tests, files }] of Object.entries(PROBLEMS)) {
    const inputs = Object.fromEntries(Object.keys(tests).map((name) => [name, files(name)]));
    const failed = Object.values(await makeProblem(site, slug, fields, inputs)).find(({ state }) => state !== 'ready');
    if (failed) throw new Error(`${slug}: ${failed.message}`);
  }
}
