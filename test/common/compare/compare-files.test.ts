import { describe, expect, test } from 'vitest';
import { MAX_ALIGNED_LINE_BYTES } from '../../../common/compare/line-queue.ts';
import { MAX_MASKED_LINE_BYTES, maskFault } from '../../../common/compare/masks.ts';
import { defaultComparison } from '../../../common/compare/rules.ts';
import { compareFiles } from '../../support/compare-in-words.ts';
import { scratchFiles } from '../text/saved-forms.ts';

const write = scratchFiles();
let written = 0;

function compare(answer: string | Buffer, output: string | Buffer, rules = {}) {
  written++;
  return compareFiles(write(`${written}.ans`, answer), write(`${written}.out`, output), {
    ...defaultComparison,
    ...rules,
  });
}

const numbered = (count: number, word = 'line') => Array.from({ length: count }, (_, at) => `${word} ${at + 1}\n`);
const bytes = (text: string) => Buffer.from(text, 'latin1');

describe('verdicts', () => {
  test.each([
    ['different invalid bytes', bytes('a\x81\n'), bytes('a\x8d\n')],
    ['equal bytes in different encodings', `é\n${'x\n'.repeat(9)}é\n`, bytes(`\xc3\xa9\n${'x\n'.repeat(9)}\xe9\n`)],
    ['text after a Ctrl-Z', '1\n', '1\n\x1a2\n'],
    ['text after a NUL', 'first\0a\n', 'first\0b\n'],
    ['digits split differently', '12 3\n', '1 23\n'],
    ['a comma outside a number', 'a.1\n', 'a,1\n'],
    ['a fault of form, then a wrong value far on', `A\n${'x\n'.repeat(99_999)}1\n`, `a\n${'x\n'.repeat(99_999)}2\n`],
  ])('wrong: %s', async (_name, answer, output) => {
    expect((await compare(answer, output)).verdict).toBe('wrong-answer');
  });

  test.each(['0x10', '16e', '16e+', '1_6', '16f', 'Infinity', '1e999', '١٦'])('%s is not a number', async (output) => {
    expect((await compare('16\n', output, { absoluteTolerance: 1 })).summary).toContain('not a number');
  });

  test('a cause of form names every fault, and no place or answer text', async () => {
    const { cause } = await compare('Secret -1.5\nWord\n', 'secret  \u22121,5 word\n');
    for (const part of ['letter case', 'spacing', 'line breaks', 'decimal comma', 'U+2212'])
      expect(cause).toContain(part);
    expect(cause).not.toMatch(/secret|word|line \d/i);
  });

  test('a look-alike that the answer has too is not blamed', async () => {
    expect((await compare('A\u00a0b\n', 'a\u00a0b\n')).cause).not.toContain('U+00A0');
  });

  test.each([
    [' \r\n\r\n', 'empty'],
    ['\x1b[32m1\x1b[0m\n', 'colour codes'],
    ['1 2 3\0\n', 'NUL'],
  ])('the cause of the wrong output %j is the same whatever the answer', async (output, cause) => {
    const causes = await Promise.all(
      ['1\n', '1 2 3\n', 'x\ny\n'].map(async (answer) => (await compare(answer, output)).cause),
    );
    expect(new Set(causes).size).toBe(1);
    expect(causes[0]).toContain(cause);
  });
});

describe('text beyond ASCII', () => {
  test.each([
    ['2048', '٢٠٤٨', 'a digit other than 0 to 9, U+0662'],
    ['3.14', '۳٫۱۴', 'an Arabic decimal separator'],
    ['19', '𝟏𝟡', 'U+1D7CF'],
    ['5333', '5333\u202c', 'an invisible character, U+202C'],
    ['-7', '\uff0d7', 'minus or dash, U+FF0D'],
    ['(a,+1)', '（ａ，＋1）', 'full-width'],
    ['ガ', 'ｶﾞ', 'U+FF76'],
    ['٧', '7', 'lacks a digit other than 0 to 9, U+0667'],
    ['été', 'Été', 'letter case'],
    ['οδός', 'ΟΔΌΣ', 'letter case'],
    ['straße', 'STRAẞE', 'letter case'],
    ['ılık izmir', 'ILIK İzmir', 'letter case'],
    ['été', 'e\u0301te\u0301', 'write them as one'],
    ['한'.normalize('NFD'), '한', 'write them as two'],
  ])('%s typed as %s is a fault of form', async (answer, output, cause) => {
    for (const rules of [{}, { mode: 'tokens', ignoreCase: true, absoluteTolerance: 0 }]) {
      const result = await compare(`${answer}\n`, output, rules);
      expect(result).toMatchObject({ verdict: 'presentation-error', cause: expect.stringContaining(cause) });
    }
  });

  test('the digits of every numbering system have their values', async () => {
    for (const numberingSystem of Intl.supportedValuesOf('numberingSystem')) {
      const typed = new Intl.NumberFormat('en', { numberingSystem, useGrouping: false }).format(9876543210);
      if (/^\p{Nd}+$/u.test(typed)) expect((await compare('9876543210', typed)).verdict).not.toBe('wrong-answer');
    }
  });

  test.each([
    ['2048', '٢٠٤٩'],
    ['25', '2⁵'],
    ['été', 'ete'],
    ['пёс', 'ПЕС'],
  ])('%s is not %s', async (answer, output) => expect((await compare(answer, output)).verdict).toBe('wrong-answer'));

  test('a mask may hold a look-alike', async () => {
    const rules = { masks: ['队伍：\\d+'] };
    expect((await compare('队伍：0\na b\n', '队伍：17\na  b\n', rules)).verdict).toBe('presentation-error');
  });

  test('a line too long for masks keeps its characters whole', async () => {
    const line = `x${'é'.repeat(40_000)}`;
    expect((await compare(line, line.normalize('NFD'), { masks: ['#'] })).verdict).toBe('presentation-error');
  });
});

describe('exact mode', () => {
  const exact = { mode: 'exact', ignoreCase: true, absoluteTolerance: 1 };

  test.each([
    ['a\nb\n', 'accepted', undefined, undefined],
    ['a\r\nb\r\n', 'presentation-error', 1, 'Windows line ends'],
    ['\ufeffa\nb\n', 'presentation-error', 1, 'byte-order mark'],
    ['a\nb', 'presentation-error', 2, 'final newline'],
    ['a\nb \n', 'presentation-error', 2, 'end of a line'],
    ['a\nB\n', 'presentation-error', 2, 'letter case'],
    ['a\nc\n', 'wrong-answer', 2, undefined],
  ])('%j is %s', async (output, verdict, line, cause) => {
    const result = await compare('a\nb\n', output, exact);
    expect([result.verdict, result.line]).toEqual([verdict, line]);
    if (cause) expect(result.cause).toContain(cause);
  });

  test('a binary answer can be matched or missed', async () => {
    expect((await compare('\0\0\0\0\x01', '\0\0\0\0\x01', exact)).verdict).toBe('accepted');
    expect((await compare('\0\0\0\0\x01', '\0\0\0\0\x02', exact)).verdict).toBe('wrong-answer');
  });
});

describe('masks', () => {
  test('columns and rows refer to the line as it was written', async () => {
    const result = await compare('é id1 is a\n', 'é id1234 is b\n', { masks: ['(?<=id)\\d+', '^é'] });
    expect(result).toMatchObject({ column: 13, outputLine: 'é id1234 is b' });
  });

  test('a fault of form that stops a mask from matching is still a fault of form', async () => {
    const rules = { masks: ['(?<=team )\\d+$'] };
    expect((await compare('team 0\nok\n', 'TEAM 17\nOK\n', rules)).verdict).toBe('presentation-error');
    expect((await compare('team 0\nok\n', 'team 0 ok\n', rules)).verdict).toBe('presentation-error');
  });

  test.each([
    [MAX_MASKED_LINE_BYTES, 'accepted'],
    [MAX_MASKED_LINE_BYTES + 1, 'wrong-answer'],
    [100_000, 'wrong-answer'],
  ])('a masked line of %i bytes is %s', async (length, verdict) => {
    expect((await compare('#\nok\n', `${'#'.repeat(length)}\nok\n`, { masks: ['#.*'] })).verdict).toBe(verdict);
  });

  test('masks apply again after a long line', async () => {
    const long = 'x'.repeat(100_000);
    expect((await compare(`${long}\n#1\nok`, `${long} \n#2\nok`, { masks: ['#.*'] })).verdict).toBe('accepted');
  });

  test('unusable masks are named', () => {
    expect(['(?<=rogram 6 by team )\\d+$', '(,\\d+)+'].map(maskFault)).toEqual([null, null]);
    expect(maskFault('')).toContain('empty');
    expect(maskFault('(a')).toContain('Unterminated group');
    expect(maskFault('^(\\d+)*$')).toContain('exponential');
  });
});

describe('explanations', () => {
  const answer = numbered(20_000);

  test.each([
    [
      'a block of debug lines',
      [...numbered(500, 'debug'), ...answer],
      1,
      'There are 500 extra lines; the other 20,000',
    ],
    ['a debug line after every line', answer.flatMap((line) => [line, 'debug\n']), 2, 'There are 20,000 extra lines;'],
    ['a line left out', answer.toSpliced(9000, 1), 9001, '1 line is missing; the other 19,999 lines match.'],
    [
      'a stray line and a wrong one',
      answer.with(15_000, 'x\n').toSpliced(5, 0, 'y\n'),
      6,
      '1 of 20,000 lines differs; there is 1 extra',
    ],
    ['every line wrong', numbered(20_000, 'row'), 1, '20,000 of 20,000 lines differ.'],
    ['the last line wrong', answer.with(-1, 'x\n'), 20_000, '1 of 20,000 lines differs.'],
  ])('%s', async (_name, output, line, summary) => {
    const result = await compare(answer.join(''), output.join(''));
    expect(result).toMatchObject({ line, summary: expect.stringContaining(summary) });
    expect(result.rows.length).toBeLessThan(45);
  });

  test('a wrong line among equal lines is not taken for a shift', async () => {
    const lines = Array(200).fill('valid\n');
    expect((await compare(lines.join(''), lines.with(9, 'invalid\n').join(''))).summary).toContain(
      '1 of 200 lines differs.',
    );
  });

  test('rows show each difference with two lines of context', async () => {
    const { rows } = await compare(answer.join(''), answer.with(99, 'x\n').toSpliced(9, 0, 'y\n').join(''));
    const sketch = rows.map((row) => `${row.answer?.number ?? ''}${row.same ? '=' : '!'}${row.output?.number}`);
    expect(sketch.join(' ')).toBe('8=8 9=9 !10 10=11 11=12 98=99 99=100 100!101 101=102 102=103');
    expect(rows[7]).toMatchObject({ answer: { text: 'line 100' }, output: { text: 'x' } });
  });

  test('a very long line is shown around the difference, with its column in characters', async () => {
    const half = 'é'.repeat(MAX_ALIGNED_LINE_BYTES);
    const result = await compare(`a\n${half}1${half}\n`, `a\n${half}2${half}\n`);
    expect(result).toMatchObject({
      line: 2,
      column: half.length + 1,
      outputLine: expect.stringMatching(/^…é{60}2é{99}…$/),
    });
    expect(result.rows).toHaveLength(1);
  });

  test('counts are lower bounds once a line is too long to pair off', async () => {
    const long = 'x'.repeat(3 * MAX_ALIGNED_LINE_BYTES);
    expect((await compare(`1\n${long}\n3\n`, `2\n${long}\n4\n`)).summary).toContain('At least 1 line differs');
  });

  test('where layout is free, lines are not counted against the answer’s layout', async () => {
    const result = await compare('1\n2\n3\n', '1 2\n4\n', { mode: 'tokens', ignoreSpacing: true });
    expect(result.summary).toBe('The first difference is at line 2, column 1.');
    expect(result.rows).toEqual([{ same: false, answer: { number: 3, text: '3' }, output: { number: 2, text: '4' } }]);
  });
});

test('comparisons that run at once share the event loop and not their results', async () => {
  const answer = numbered(100_000);
  let turned = false;
  const results = Promise.all(
    [5, 50_000, 99_999].map((at) => compare(answer.join(''), answer.with(at, 'x\r\n').join(''))),
  );
  setImmediate(() => {
    turned = true;
  });
  expect((await results).map(({ line }) => line)).toEqual([6, 50_001, 100_000]);
  expect(turned).toBe(true);
});
