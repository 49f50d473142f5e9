import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { checkData } from '../../server/base/storage/check-data.ts';
import { Client, PASSWORD } from '../support/client.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';
import { unzipped } from '../support/zip.ts';

// A data folder that the release of format 1 wrote, and what its API replied then. It holds points, a freeze, extra
// time, practice, a rejudge, messages, personal inputs, a copied output and timed attempts.
const { 'replies.json': recorded, ...files } = await unzipped(readFileSync('test/cli/format-1.zip'));
const { now, replies } = JSON.parse(recorded);
const data = scratchFolder();
for (const [path, bytes] of Object.entries(files)) {
  mkdirSync(dirname(join(data, path)), { recursive: true });
  writeFileSync(join(data, path), bytes);
}
const site = await judgeForFile({ LINEJUDGE_DATA: data });
site.clock.frozenAt = now;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => Client.signedIn(site.url, name, PASSWORD)));

it.each(Object.entries(replies))('format 1 still answers %s', async (asked, reply) => {
  const [who, path] = asked.split(' ');
  const { body, text } = await { admin: site.admin, ada, bo }[who].api('GET', path);
  expect({ reply: body ?? text }).toMatchObject({ reply });
});

it('format 1 gives each contestant its one account as a member, and as the sender of its submissions', () => {
  const { db } = site.app;
  const founders = db.all('SELECT id, founder_id AS account FROM contestants ORDER BY id');
  expect(db.all('SELECT contestant_id AS id, user_id AS account FROM members ORDER BY id')).toEqual(founders);
  const byFounder =
    'SELECT DISTINCT sender_id = founder_id FROM submissions JOIN contestants c ON c.id = contestant_id';
  expect(db.column(byFounder)).toEqual([1]);
});

it('format 1 is whole, and takes new uploads', async () => {
  expect(await checkData(data)).toMatchObject({ faults: [], lost: [] });
  const input = await bo.input('own/twice', 'n');
  expect((await bo.submit('own/twice', { n: `${2 * input.text}` })).verdict).toBe('accepted');
  expect((await bo.scoreboard('own')).find(({ username }) => username === 'bo').solved).toBe(1);
});
