import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { measureTable } from '../../common/table/measure-table.ts';
import { inWords } from '../../common/words/phrases.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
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

it('accuracy takes labels that are words', async () =>
  expect(await measured(table('cat', '"a, b"', 'True'), table('dog', '"a, b"', 1), 'accuracy')).toBe(2 / 3));

it('ids that only look like numbers stay apart', async () => {
  const rows = 'id,y\n0e141831,1\n0e999999,2\n';
  expect(await measured(rows, rows, 'mae')).toBe(0);
});

it.each(['1,cat\n2,dog\n', 'a,cat\nb,cat\n'])('the answer %j has no headers to tell', async (answer) =>
  expect(await measured(answer, 'hello', 'accuracy')).toContain('must start with a row of headers'),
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
    ['id,price\n7,"1,234"\n', 'Row 2 has "1,234" where a number'],
    ['id,price\n7,1,5\n', 'Row 2 has more cells than the header.'],
    ['', 'Start the file with "Id,Price".'],
  ])('%j is refused', async (output, why) => expect(await errorOf(output)).toContain(why));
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

  it('refuses an answer that is no such table', async () => {
    await admin.api('POST', '/problems/prices/tests', multipart({ name: 'bad', input: 'id', answer: 'id,y\n1,a' }));
    expect((await admin.tests('prices')).bad).toMatchObject({
      state: 'failed',
      message: expect.stringContaining('Row 2'),
    });
  });
});
