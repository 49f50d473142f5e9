import { expect, it, vi } from 'vitest';
import { SyncFailed } from '../../server/base/database/log-sync.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, app } = site;

it('an outcome that a failed sync keeps from being recorded costs its job no try', async () => {
  await makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' } });
  await site.newContest('cup', ['p']);
  const ada = await admin.newContestant('ada');
  await expect.poll(() => app.db.exists('SELECT 1 FROM jobs')).toBe(false);
  vi.spyOn(app.log, 'error').mockReturnValue();
  let failuresLeft = 3;
  app.db.connection.function('fail_sync', () => {
    if (failuresLeft-- > 0) throw new SyncFailed(false);
    return null;
  });
  app.db.connection.exec('CREATE TEMP TRIGGER failing BEFORE DELETE ON jobs BEGIN SELECT fail_sync(); END');
  expect((await ada.submit('cup/p', { a: '1' })).verdict).toBe('accepted');
  expect(failuresLeft).toBeLessThan(0);
});
