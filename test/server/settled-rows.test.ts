import { expect, it } from 'vitest';
import { settledRows } from '../../server/domain/contests/settled-rows.ts';
import { judgeForFile } from '../support/judge.ts';

const { judge } = await judgeForFile();
const read = () => settledRows(judge, 'SELECT name FROM contests WHERE slug = ?', 'practice');
const rename = (name) => judge.db.run('UPDATE contests SET name = ?', name);

it('keeps rows until their table is written to, and never keeps what was rolled back', () => {
  expect(read()).toBe(read());
  rename('Changed');
  expect(read()).toEqual([{ name: 'Changed' }]);
  const undone = () =>
    judge.db.transaction(() => {
      rename('Undone');
      throw new Error(read()[0].name);
    });
  expect(undone).toThrow('Undone');
  expect(read()).toEqual([{ name: 'Changed' }]);
});
