import { isUtf8 } from 'node:buffer';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesMatch } from '../../../common/compare/compare-files.ts';
import { defaultComparison } from '../../../common/compare/rules.ts';
import { BEYOND_WINDOWS_1252 } from '../../../common/text/decode.ts';
import { compareFiles } from '../../support/compare-in-words.ts';
import { chunkSizes, save, savedForms, scratchFiles } from '../text/saved-forms.ts';
import { firstDifferingLine, plainVerdict } from './plain-comparer.ts';

const write = scratchFiles();

/** Each family holds pieces that some rule treats alike, so that swaps within it land near the rules' edges. */
const WORDS = [
  ['free', 'FREE', 'Free', 'freed'],
  ['1.5', '1.50', '1,5', '15e-1', '+1.5000001', '1.6', '1.5x'],
  ['0', '-0', '.0', '0.', '1e-999', '1e', '.', '0x0'],
  ['1e999', '1E999', 'inf', 'INF', 'nan'],
  ['id7', 'id42', 'ID7', '#note'],
  ['é', 'É', '€', '東', '🚀'],
  ['ệж', 'ỆЖ', 'e\u0302\u0323ж', 'êж'],
  ['-1', '－1', '-١', '-1\u202c', '١'],
  ['w'.repeat(1500), `${'w'.repeat(1499)}W`, `${'w'.repeat(1499)}v`],
];
const GAPS = [
  ' ',
  ' ',
  ' ',
  '\n',
  '\n',
  '\n',
  '\n',
  '  ',
  '\t',
  ' \t',
  '\t ',
  ' \n',
  '\n\n',
  '\n ',
  '\n\t\n ',
  '\u00a0',
  '',
];
const LONG_GAPS = [' '.repeat(1500), '\n'.repeat(1500)];

const same = (piece: string) => [piece, piece];
const piecePairs = (pieces: string[]) => {
  const piece = fc.constantFrom(...pieces);
  return fc.oneof({ weight: 5, arbitrary: piece.map(same) }, { weight: 1, arbitrary: fc.tuple(piece, piece) });
};

function textPairs(withLongPieces: boolean) {
  const words = fc.oneof(...(withLongPieces ? WORDS : WORDS.slice(0, -1)).map(piecePairs));
  const gaps = piecePairs(withLongPieces ? [...GAPS, ...LONG_GAPS] : GAPS);
  const filler = fc.nat(400).map((count) => same('row 2.5\n'.repeat(count)));
  const oneSided = fc.constantFrom(['', 'stray\n'], ['stray\n', '']);
  const step = fc.oneof(
    { weight: 20, arbitrary: fc.tuple(words, gaps) },
    { weight: 3, arbitrary: fc.tuple(filler) },
    { weight: 1, arbitrary: fc.tuple(oneSided) },
  );
  return fc
    .tuple(gaps, fc.array(step, { maxLength: 8 }))
    .map(([lead, steps]) => [0, 1].map((side) => `${[lead, ...steps.flat()].map((pair) => pair[side]).join('')}\n`));
}

const ruleSets = (masks: string[][]) =>
  fc.record({
    mode: fc.constantFrom('lines', 'lines', 'tokens'),
    ignoreCase: fc.boolean(),
    ignoreSpacing: fc.boolean(),
    ignoreBlankLines: fc.boolean(),
    absoluteTolerance: fc.constantFrom(null, null, 0, 1e-6, 0.1),
    relativeTolerance: fc.constantFrom(null, null, 1e-6),
    masks: fc.constantFrom(...masks),
  });

test.each([
  ['long tokens and gaps', textPairs(true), ruleSets([[]]), 100],
  ['masks', textPairs(false), ruleSets([[], ['(?<=id)\\d+$'], ['#.*', '^é']]), 200],
])('agrees with the plain comparer, with %s', async (_name, pairs, rulesToTry, numRuns) => {
  const verdicts = new Set();
  const agrees = async ([answer, output], rules, answerForm, outputForm, chunkBytes) => {
    const answerPath = write('answer', save(answer, answerForm));
    const saved = save(output, outputForm);
    const result = await compareFiles(answerPath, write('output', saved), rules, chunkBytes);
    if (outputForm.encoding === 'windows1252' && !isUtf8(saved) && BEYOND_WINDOWS_1252.test(answer)) {
      return void expect(result.verdict).toBe('unreadable');
    }
    verdicts.add(result.verdict);
    expect(result.verdict).toBe(plainVerdict(answer, output, rules));
    if (rules.mode === 'lines') expect(result.line ?? null).toBe(firstDifferingLine(answer, output, rules));
    // The explanation too is the same however the files were saved and read, but for the amount of context.
    const plainlySaved = await compareFiles(write('answer', answer), write('output', output), rules);
    expect(await filesMatch(answerPath, write('output', output), rules)).toBe(result.verdict === 'accepted');
    const gist = (comparison) => ({ ...comparison, rows: comparison.rows?.find((row) => !row.same) });
    const cause = result.cause && (result.cause.replace(/ ?The file is not UTF-8, and was read .*/, '') || null);
    expect(gist({ ...result, cause })).toEqual(gist(plainlySaved));
  };
  await fc.assert(fc.asyncProperty(pairs, rulesToTry, savedForms, savedForms, chunkSizes, agrees), {
    seed: 3,
    numRuns,
  });
  expect(verdicts.size).toBe(3);
});

test('agrees with plain arithmetic at the very edge of a tolerance', async () => {
  const reals = fc.double({ min: -1e12, max: 1e12, noNaN: true });
  const steps = fc.constantFrom(-1, 1, 1 - 1e-10, 1 + 1e-10, 0.999, 1.001);
  const agrees = async (real, step, bound, relative, digits) => {
    const rules = { ...defaultComparison, [relative ? 'relativeTolerance' : 'absoluteTolerance']: bound };
    const answer = `${real}\n`;
    const output = `${(real + step * bound * (relative ? real : 1)).toPrecision(digits)}\n`;
    const result = await compareFiles(write('answer', answer), write('output', output), rules);
    expect(result.verdict).toBe(plainVerdict(answer, output, rules));
  };
  const bounds = fc.constantFrom(0, 1e-15, 1e-9, 1e-6, 0.5);
  await fc.assert(fc.asyncProperty(reals, steps, bounds, fc.boolean(), fc.integer({ min: 12, max: 99 }), agrees), {
    seed: 4,
    numRuns: 500,
  });
});

test('agrees with the plain comparer on long runs of rounded numbers', async () => {
  const rules = { ...defaultComparison, absoluteTolerance: 1e-6 };
  const answer = Array.from({ length: 600 }, (_, at) => `${(at / 7 - 40).toFixed(9)}${at % 3 ? ' ' : '\n'}`).join('');
  const rounded = answer.replace(/\d\d(?=\s)/g, '');
  const agrees = async (at, character, chunkBytes) => {
    const output = rounded.slice(0, at) + character + rounded.slice(at + 1);
    const result = await compareFiles(write('answer', answer), write('output', output), rules, chunkBytes);
    expect(result.verdict).toBe(plainVerdict(answer, output, rules));
    expect(result.line ?? null).toBe(firstDifferingLine(answer, output, rules));
  };
  const places = fc.noBias(fc.nat(rounded.length - 1));
  const characters = fc.constantFrom(...'09,.-e/:é \n');
  await fc.assert(fc.asyncProperty(places, characters, fc.integer({ min: 1000, max: 9000 }), agrees), {
    seed: 6,
    numRuns: 200,
  });
});

test('agrees with the plain comparer on any mixture of line ends', async () => {
  const pieces = [same('line'), same('a longer line'), same('\n'), same('\r'), ['\n', '\r\n'], ['\n', '\r\n']];
  const rare = fc.constantFrom(['\r\n', '\n'], ['\n', '\r'], ['', '\r'], ['a', 'b']);
  const piece = fc.oneof({ weight: 30, arbitrary: fc.constantFrom(...pieces) }, { weight: 1, arbitrary: rare });
  const agrees = async (pairs, chunkBytes) => {
    const [answer, output] = [0, 1].map((side) => pairs.map((pair) => pair[side]).join(''));
    const result = await compareFiles(write('answer', answer), write('output', output), defaultComparison, chunkBytes);
    const [plainAnswer, plainOutput] = [answer, output].map((text) => text.replace(/\r*\n|\r/g, '\n'));
    expect(result.line ?? null).toBe(firstDifferingLine(plainAnswer, plainOutput, defaultComparison));
  };
  await fc.assert(fc.asyncProperty(fc.array(piece, { maxLength: 60, size: 'max' }), chunkSizes, agrees), {
    seed: 7,
    numRuns: 500,
  });
});

test('one stray line anywhere among two-valued lines is reported as one line', async () => {
  const answers = fc.array(fc.constantFrom('valid\n', 'invalid\n'), { minLength: 2, maxLength: 200, size: 'max' });
  const reported = async (lines, place) => {
    const at = place % (lines.length + 1);
    const output = write('output', lines.toSpliced(at, 0, 'debug\n').join(''));
    const result = await compareFiles(write('answer', lines.join('')), output, defaultComparison);
    expect(result.line).toBe(at + 1);
    expect(result.summary).toContain(`There is 1 extra line; the other ${lines.length} lines match.`);
  };
  await fc.assert(fc.asyncProperty(answers, fc.nat(), reported), { seed: 5, numRuns: 200 });
});
