import { expect, it } from 'vitest';
import { asciiWords } from '../../server/base/ascii-words.ts';
import { usernameMaker } from '../../server/domain/accounts/usernames.ts';
import { packageSlugMaker } from '../../server/domain/authoring/package-slugs.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';

const { admin, app, iso } = await judgeForFile();
const slugsIn = (table) => app.db.column(`SELECT slug FROM ${table} ORDER BY id`);

it.each([
  ['Größte Städte: Łódź', 'grosste stadte lodz'],
  ['Юрий Щёкин', 'yuriy shchekin'],
  ['Γιώργος Παππούς', 'giorgos pappous'],
  ['محمد', 'mhmd'],
  ['きょうこ・ｼｬｰﾌﾟ・ファン', 'kyouko shapu fan'],
  ['王小明', ''],
])('spells %s as "%s"', (name, words) => expect(asciiWords(name).join(' ')).toBe(words));

it('makes a readable username of any name, and none twice', () => {
  const make = usernameMaker((username) => username === 'anna.petrova');
  expect(make('Анна Петрова')).toBe('anna.petrova2');
  const made = ['王小明', '王小明', '李华', '李华 7'].map(make);
  expect(new Set(made).size).toBe(4);
  for (const username of made) expect(username).toMatch(/^(?!contestant)[a-z]+\d\d/);
});

it('finds a free short name for every contest, copy and problem', async () => {
  const long = 'The autumn olympiad of the northern schools, round';
  for (const name of ['Олимпиада', '大会', '大会', '大会 2031', `${long} 1`, `${long} 2`])
    await admin.post('/admin/new-contest', { name, slug: '', rule: 'icpc' });
  await admin.api('POST', '/contests/olimpiada/copy', { name: 'Олимпиада', start: iso(1000) });
  expect(slugsIn('contests').slice(-7)).toEqual([
    'olimpiada',
    'contest',
    'contest-2',
    'contest-2031',
    'the-autumn-olympiad-of-the-northern',
    'the-autumn-olympiad-of-the-norther-2',
    'olimpiada-2',
  ]);
  for (const title of ['迷路', '暗号', 'Maze'])
    await admin.post('/admin/new-puzzle', multipart({ title, statement: 'Guess.', answers: 'piano' }));
  expect(slugsIn('problems').slice(-3)).toEqual(['problem', 'problem-2', 'maze']);
  // A package that is sent again keeps its name, so that the import can refuse it.
  expect(['数列', '整数', 'Maze'].map(packageSlugMaker(app))).toEqual(['problem-3', 'problem-4', 'maze']);
});
