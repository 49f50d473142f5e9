import { expect, it } from 'vitest';
import { MIGRATIONS, openDatabase } from '../../server/base/database/migrate.ts';
import { scratchFolder } from '../support/judge.ts';

it('a stored draft that was to be applied unseen is now held to its preview', () => {
  const folder = scratchFolder();
  const old = openDatabase(folder, MIGRATIONS.slice(0, 15));
  for (const mode of ['direct', 'single', 'kept']) {
    const sql = "INSERT INTO problems (slug, title, example, statement, origin) VALUES (?, 'Title', 0, '{}', '{}')";
    old.run('INSERT INTO drafts (problem_id, mode) VALUES (?, ?)', old.insert(sql, mode), mode);
  }
  old.close();
  const db = openDatabase(folder);
  expect(db.column('SELECT mode FROM drafts ORDER BY id')).toEqual(['single', 'single', 'kept']);
  db.close();
});
