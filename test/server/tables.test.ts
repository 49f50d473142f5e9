import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkAnswer } from '../../common/table/check-answer.ts';
import { measureTable } from '../../common/table/measure-table.ts';
import { inWords } from '../../common/words/phrases.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';
import { changeRules, makeProblem } from '../support/problems.ts';
import { scoresOn } from '../support/values.ts';

const folder = scratchFolder();
const table = (...values) => `id,y\n${values.map((value, row) => `${row + 1},${value}`).join('\n')}\n`;

async function measured(answer, output, measure) {
  const paths = ['answer', 'output'].map((name) => join(folder, name));
  writeFileSync(paths[0], answer);
  writeFileSync(paths[1], output);
  const { value, fault } = await measureTable(...paths, measure);
  return fault ? inWords([fault]) : value;
}

// The expected values are scikit-learn 1.2.1's.
it.each([
  ['accuracy', [1, 0, 0, 1, 0, 1], 0.6666666666666666],
  ['f1', [1, 0, 0, 1, 0, 1], 0.6666666666666666],
  ['f1', [0, 0, 0, 0, 0, 0], 0],
  ['rmse', [0.9, 0.4, 0.4, 1, 0, 0.75], 0.42671223714973694],
  ['mae', [0.9, 0.4, 0.4, 1, 0, 0.75], 0.30833333333333335],
  ['log-loss', [0.9, 0.4, 0.4, 1, 0, 0.75], 0.48646187206964386],
  ['auc', [0.9, 0.4, 0.4, 1, 0, 0.75], 0.8333333333333333],
])('%s of %j', async (measure, predicted, expected) =>
  expect(await measured(table(1, 0, 1, 1, 0, 0), table(...predicted), measure)).toBeCloseTo(expected, 13),
);

// From here on they are scikit-learn 1.9.0's.
it.each([
  ['balanced-accuracy', 0.5],
  ['f1-macro', 0.4],
  ['mcc', 0.4444444444444444],
  ['quadratic-kappa', 0.8444444444444444],
  ['r2', 0.5961538461538461],
  ['rmsle', 0.2325624193567483],
])('%s of several classes', async (measure, expected) =>
  expect(await measured(table(0, 1, 2, 2, 1, 0, 3), table(0, 2, 2, 1, 1, 0, 4), measure)).toBeCloseTo(expected, 13),
);

const CHANCES = 'id,emu,cat,dog\n1,0.1,0.7,0.2\n2,0.3,0.2,0.5\n3,0.8,0.1,0.1\n';

it.each([
  ['mape', table(1, 2, -4), table(2, 2, -1), 0.5833333333333334],
  ['mcc', table(1, 0, 1, 0), table(0, 1, 1, 1), -0.5773502691896258],
  ['rmse', 'id,a,b\n1,1,10\n2,2,20\n', 'b,id,a\n13,1,2\n24,2,2\n', 2.121320343559643],
  ['log-loss', table('cat', 'dog', 'emu'), CHANCES, 0.4243218919376292],
  ['log-loss', 'id,cat,dog,emu\n1,1,0,0\n2,0,1,0\n3,0,0,1\n', CHANCES, 0.4243218919376292],
])('%s against %j', async (measure, answer, output, expected) =>
  expect(await measured(answer, output, measure)).toBeCloseTo(expected, 13),
);

it('gives a chance of 1 for every class no more than an even guess', async () =>
  expect(await measured(table('cat', 'dog'), 'id,cat,dog\n1,1,1\n2,1,1\n', 'log-loss')).toBeCloseTo(Math.LN2, 13));

it('accuracy takes labels that are words', async () =>
  expect(await measured(table('cat', '"a, b"', 'True'), table('dog', '"a, b"', 'TRUE'), 'accuracy')).toBe(2 / 3));

it('ids that only look like numbers stay apart', async () => {
  const rows = 'id,y\n0e141831,1\n0e999999,2\n';
  expect(await measured(rows, rows, 'mae')).toBe(0);
});

it.each(['1,cat\n2,dog\n', 'a,cat\nb,cat\n'])('the answer %j has no headers to tell', async (answer) =>
  expect(await measured(answer, 'hello', 'accuracy')).toContain('must start with a row of different headers'),
);

describe('a table of predictions', () => {
  const errorOf = (output) => measured('Id,Price,Usage\n7,1,Public\n100000,2,Public\n', output, 'mae');

  it.each([
    ['pandas', ',id,price\n0,100000,3.5\n1,7,1.5\n'],
    ['pandas, with the id as its index', ',price\n7,1.5\n100000,3.5\n'],
    ["R's write.csv2", '"";"ID";"PRICE"\r\n"1";7;1,5\r\n"2";1e+05;3,5\r\n'],
    ["R's write.table", '"id" "price"\n"1" 7 1.5\n"2" 1e+05 3.5\n'],
    ['a spreadsheet', Buffer.from('\ufeffMy model\t\r\nprice\tid\r\n\t\r\n1.5\t007\r\n3.5\t100000.0\r\n', 'utf16le')],
    ['a script, with no header', '7,1.5\n100000,3.5'],
  ])('is read as saved by %s', async (_by, output) => expect(await errorOf(output)).toBe(1));

  it.each([
    ['id,price\n7,1\n', 'No row has the id "100000".'],
    ['id,price\n7,1\n7,2\n', 'Row 3 has the id "7" again.'],
    ['id,price\n\n8,1\n', 'Row 3 has the id "8", which is not asked for.'],
    ['id,price\n7,NaN\n', 'Row 2 has "NaN" where a number'],
    ['id,price\n7,"1,234"\n100000,2\n', 'Row 2 has "1,234" where a number'],
    ['id,price\n7,1,5\n', 'Row 2 has more cells than the header.'],
    ['', 'Start the file with "Id,Price".'],
  ])('%j is refused', async (output, why) => expect(await errorOf(output)).toContain(why));
});

describe('labels', () => {
  const accuracy = (answer, output) => measured(table(...answer), table(...output), 'accuracy');
  const PETS = ['cat', 'dog', 'cat', 'dog'];

  it.each([
    ['in another case', PETS, ['Cat', 'DOG', 'dog', 'dog'], 0.75],
    ['in another case beyond ASCII', ['кот', 'пёс'], ['Кот', 'ПЁС'], 1],
    ['with decomposed accents', ['été', '한'], ['e\u0301te\u0301', '한'.normalize('NFD')], 1],
    ['with a no-break space or a direction mark', ['a b', 'c'], ['a\u00a0b', 'c\u202c'], 1],
    ['in other digits', [1, 20], ['١', '２０'], 1],
    ['whose case the answer tells apart', ['a', 'A', 'é', 'é'], ['A', 'A', 'e\u0301', 'É'], 0.5],
    ['that are codes', ['1.1', '1.10'], ['1.10', '1.1'], 0],
    ['that are codes with leading zeros', ['01', '1'], ['1', '1'], 0.5],
    ['that are whole numbers', [1, '1.0', 0, 2], ['1.0', 'True', '0e0', 3], 0.75],
    ['that are fractions', [0.5, '1.0'], ['0.50', 1], 1],
    ['of a class that no row has', PETS, ['cat', 'emu', 'emu', 'emu'], 0.25],
    ['that are all wrong', PETS, ['dog', 'cat', 'dog', 'cat'], 0],
  ])('%s are measured', async (_name, answer, output, value) => expect(await accuracy(answer, output)).toBe(value));

  it.each([
    [[0, 1, 1, 0], [0, 0.93, 0.71, 0.2], 'Row 3 has "0.93" where a label that is a whole number belongs.'],
    [[0, 1, 1, 0], [2, 3, 3, 2], 'No row has one of the problem’s labels: row 2 has "2".'],
    [['cat', 'dog'], [0.08, 0.93], 'row 2 has "0.08"'],
    [['cat', 'dog'], ["['cat']", "['dog']"], `row 2 has "['cat']"`],
    [PETS, ['LABEL_0', 'LABEL_1', 'LABEL_0', 'LABEL_1'], 'row 2 has "LABEL_0"'],
  ])('%j against %j are refused', async (answer, output, why) => expect(await accuracy(answer, output)).toContain(why));

  it.each([
    ['Windows-1251', ['кот', 'пёс'], ['\xea\xee\xf2', '\xef\xb8\xf1'], expect.stringContaining('Save it as UTF-8')],
    ['Mac Roman', ['é', 'e', 'é', 'e'], ['\x8e', 'e', '\x8e', 'e'], expect.stringContaining('Save it as UTF-8')],
    ['Windows-1252', ['é', 'e', 'é', 'e'], ['\xe9', 'e', '\xe9', 'e'], 1],
  ])('in %s never count as wrong', async (_name, answer, output, result) =>
    expect(await measured(table(...answer), Buffer.from(table(...output), 'latin1'), 'accuracy')).toEqual(result),
  );

  it.each([
    [
      [41, 1729],
      [42, 1730],
    ],
    [
      ['paris', 'oslo'],
      ['rome', 'bern'],
    ],
    [
      ['paris', 'paris'],
      ['rome', 'bern'],
    ],
  ])('that are themselves the secret, as %j, cannot be guessed for free', async (answer, output) =>
    expect(await accuracy(answer, output)).toBe(0),
  );

  it.each([['emu'], ['Emu'], ["['emu']"], ['cat'], ['é']])(
    'of private rows do not bear on the reply to %s',
    async (guess) => {
      const answerWith = (label) =>
        `id,y,Usage\n${[...PETS.map((pet) => `${pet},Public`), `${label},Private`].map((cells, row) => `${row + 1},${cells}\n`).join('')}`;
      const output = Buffer.from(table(...Array(5).fill(guess)), 'latin1');
      const replies = new Set();
      for (const label of ['cat', 'emu', "['emu']", 'é', 'кот'])
        replies.add(await measured(answerWith(label), output, 'accuracy'));
      expect(replies.size).toBe(1);
    },
  );
});

describe('a column of numbers', () => {
  const PLAIN = table(1250, 98000, 12.5);
  const withSemicolons = (...values) => `id;y\n${values.map((value, row) => `${row + 1};${value}\n`).join('')}`;

  it.each([
    [['1.250', '98.000', '12,5']],
    [['1,250', '98,000', '12.5']],
    [['1.250,0', '98.000', '12,500']],
    [['١٢٥٠', '98000', '١٢٫٥']],
  ])('%j has one decimal mark, in an answer and in an output', async (cells) => {
    expect(await measured(withSemicolons(...cells), PLAIN, 'mae')).toBe(0);
    expect(await measured(PLAIN, withSemicolons(...cells), 'mae')).toBe(0);
  });

  it.each([[['1.250', '98.000', '12']], [['1.250', '1.5', '12,5']]])('%j is ambiguous', async (cells) =>
    expect(await measured(PLAIN, withSemicolons(...cells), 'mae')).toContain('Row 2 has "1.250"'),
  );

  it('that is ambiguous still judges, where it is an answer in use', async () =>
    expect(await measured(withSemicolons('1.250', '2.500'), table(1.25, 2.5), 'mae')).toBe(0));
});

it.each([
  ['price,id\n12.5,1\n13.5,2\n', 'id,price\n1,12\n2,13\n', 'mae', 0.5],
  ['price,HouseId\n12.5,1\n13.5,2\n', 'HouseId,price\n1,12\n2,13\n', 'mae', 0.5],
  ['label,ImageId\ncat,1\ncat,2\n', 'ImageId,label\n1,cat\n2,dog\n', 'accuracy', 0.5],
  ['file,class_id\na,1\nb,2\n', 'file,class_id\na,1\nb,1\n', 'accuracy', 0.5],
  ['Image,Id\na,w1\nb,w1\n', 'Image,Id\na,w1\nb,w2\n', 'accuracy', 0.5],
])('the ids of the answer %j are found by their header', async (answer, output, measure, value) =>
  expect(await measured(answer, output, measure)).toBe(value),
);

describe('a new answer', () => {
  async function checked(answer, input) {
    const paths = ['answer', 'input'].map((name) => join(folder, name));
    writeFileSync(paths[0], answer);
    writeFileSync(paths[1], input);
    const { reading, fault } = await checkAnswer(...paths, 'mae');
    return fault ? inWords([fault]) : reading;
  }

  it.each([
    ['cells of many lines', 'text,ID\r\n"a\r\nb, c",2\r\nd,001\r\n', true],
    ['many rows for an id', 'Sales\n\nid;day\n1;1\n1;2\n2;1\n;\n', true],
    ['ids alone', 'id\n1\n2\n', true],
    ['a stray quote between tabs', 'id\ttext\n1\t"a\n2\tb\n', true],
    ['a sentence', 'Give the id and y\nof each\n', false],
    ['headers alone', 'id,x\n', false],
    ['binary data', Buffer.from('PAR1\0\0\0\0\0id,x\n'), false],
  ])('goes with an input of %s', async (_name, input, areIdsChecked) =>
    expect(await checked(table(5, 6), input)).toMatchObject({ areIdsChecked }),
  );

  it.each([
    [table(5, 6), 'id,x\n0,1\n1,1\n', 'It has the id "2", and the input does not.'],
    [table(5), 'id,x\n1,1\n2,1\n', 'The input has the id "2", and the answer does not.'],
    ['price,house\n12.5,1\n', 'house,rooms\n1,3\n', 'Put the column of ids first'],
    ['price,id\n12.5,1\n13.5,1\n', '', 'the column "id" holds the ids. Row 3 has the id "1" again.'],
    ['price,HouseId\n12.5,1\nN/A,2\n', '', 'Row 3 has "N/A"'],
    ['id;y\n1;1.250\n', '', 'Row 2 has "1.250"'],
  ])('%j is refused with the input %j', async (answer, input, why) =>
    expect(await checked(answer, input)).toContain(why),
  );
});

describe('a prediction contest', async () => {
  const site = await judgeForFile();
  const { admin } = site;
  const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));
  const input = Buffer.from('PAR1\0\r\n\xff\0', 'latin1');
  await makeProblem(
    site,
    'prices',
    { mode: 'table', measure: 'rmse' },
    { test: { input: [input, 'test.parquet'], answer: table(1, 2) } },
  );
  await site.newContest('cup', ['prices'], { rule: 'relative', outputsPerTestCase: 1 });
  const send = async (who, output) =>
    who.verdictOf(await who.send('cup/prices', { files: [output, 'submission (3).csv'] }));

  it('hands out a binary input whole, under its own name', async () => {
    const { bytes, headers } = await ada.input('cup/prices', 'test');
    expect([bytes, headers.get('content-disposition')]).toEqual([input, 'attachment; filename=test.parquet']);
  });

  it('minimises an error, and an unreadable table uses up nothing', async () => {
    expect((await send(ada, table(1))).verdict).toBe('presentation-error');
    expect([(await send(ada, table(2, 3))).value, (await send(bo, table(5, 6))).value]).toEqual([1, 4]);
    expect(await scoresOn(bo, 'cup')).toEqual(['1 ada 100', '2 bo 25']);
  });

  it('passes over that input where it is sent along', async () => {
    const files = [
      [input, 'test.parquet'],
      [table(2, 3), 'submission.csv'],
    ];
    expect((await ada.verdictOf(await ada.send('cup/prices', { files }))).value).toBe(1);
  });

  it('refuses an answer that is for another input', async () => {
    const parts = { name: 'other', input: 'id,x\n7,1\n', answer: table(1) };
    await admin.api('POST', '/problems/prices/tests', multipart(parts));
    expect((await admin.tests('prices')).other).toMatchObject({
      state: 'failed',
      message: expect.stringContaining('It has the id "1"'),
    });
  });

  it('shows the setter how an answer is read, under the rules as they are now', async () => {
    const answer = 'price;id;Usage\n1.250;1;Public\n12,5;2;Public\n98.000;3;Private\n';
    await makeProblem(site, 'houses', { mode: 'table', measure: 'mae' }, { t: { input: 'id\n1\n2\n3\n', answer } });
    const page = async () => (await admin.get('/admin/problems/houses/tests/t')).text;
    for (const fact of ['“id”, which has the same ids', '“price”: numbers from 12.5 to 98000', '2 public, 1 private'])
      expect(await page()).toContain(fact);
    await changeRules(site, 'houses', { mode: 'table', measure: 'accuracy' });
    expect(await page()).toContain('3 classes, compared as numbers');
  });

  it('refuses an answer that is no such table', async () => {
    await admin.api('POST', '/problems/prices/tests', multipart({ name: 'bad', input: 'id', answer: 'id,y\n1,a' }));
    expect((await admin.tests('prices')).bad).toMatchObject({
      state: 'failed',
      message: expect.stringContaining('Row 2'),
    });
  });
});
