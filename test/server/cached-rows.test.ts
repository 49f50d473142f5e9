import { expect, it } from 'vitest';
import { cachedRows } from '../../server/domain/contests/cached-rows.ts';
import { judgeForFile } from '../support/judge.ts';

const { app } = await judgeForFile();
const read = () => cachedRows(app, 'SELECT name FROM contests WHERE slug = ?', 'practice');
const rename = (name) => app.db.run('UPDATE contests SET name = ?', name);

it('keeps rows until their table is written to, and never keeps what was rolled back', () => {
  expect(read()).toBe(read());
  rename('Changed');
  expect(read()).toEqual([{ name: 'Changed' }]);
  const undone = () =>
    app.db.transaction(() => {
      rename('Undone');
      throw new Error(read()[0].name);
    });
  expect(undone).toThrow('Undone');
  expect(read()).toEqual([{ name: 'Changed' }]);
});
