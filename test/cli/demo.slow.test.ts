import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Client } from '../support/client.ts';
import { startCommand, until } from '../support/command.ts';
import { scratchFolder } from '../support/judge.ts';

it('demo plays a living contest of real uploads, and leaves nothing behind', async ({ onTestFinished }) => {
  const temporary = scratchFolder();
  const demo = startCommand(['demo'], { env: { PORT: '0', TMPDIR: temporary } });
  onTestFinished(() => demo.child.kill('SIGKILL'));
  const announced = () => /running at (http:..[^/]+).*password (\S+)\n/s.exec(demo.output());
  const [, url, password] = await until('the demo', announced);
  const admin = await Client.signedIn(url, 'admin', password);
  const rows = await admin.scoreboard('demo');
  expect([rows.length > 20, rows[0].solved > 0, rows.some(({ problems }) => problems[0].rejected > 0)]).toEqual([
    true,
    true,
    true,
  ]);
  const topScore = async () => (await admin.scoreboard('heuristic'))[0]?.score ?? 0;
  await expect.poll(topScore).toBeGreaterThanOrEqual(100);
  const latest = async () => (await admin.api('GET', '/submissions')).body.submissions[0].id;
  await expect.poll(latest).toBeGreaterThan(await latest());

  demo.child.kill('SIGINT');
  expect(await demo.ended).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(temporary)).toEqual([]);
});
