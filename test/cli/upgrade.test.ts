import { afterAll, describe, expect, it } from 'vitest';
import { checkData } from '../../server/base/storage/check-data.ts';
import { runCommand } from '../support/command.ts';
import { settledRejudge } from '../support/problems.ts';
import { openReleasedData, stillAnswers, unpackReleasedData } from '../support/released-data.ts';

// It holds points, a freeze, extra time, practice, a rejudge, messages, personal inputs, a copied output and timed attempts.
describe('format 1', async () => {
  const opened = await openReleasedData('test/cli/format-1.zip');
  const { site, bo } = opened;
  afterAll(() => site.stop());
  stillAnswers(opened);

  it('gives each contestant its one account as a member, and as the sender of its submissions', () => {
    const { db } = site.app;
    const founders = db.all('SELECT id, founder_id AS account FROM contestants ORDER BY id');
    expect(db.all('SELECT contestant_id AS id, user_id AS account FROM members ORDER BY id')).toEqual(founders);
    const byFounder =
      'SELECT DISTINCT sender_id = founder_id FROM submissions JOIN contestants c ON c.id = contestant_id';
    expect(db.column(byFounder)).toEqual([1]);
  });

  it('is whole, and takes new uploads', async () => {
    expect(await checkData(site.data)).toMatchObject({ faults: [], lost: [] });
    const input = await bo.input('own/twice', 'n');
    expect((await bo.submit('own/twice', { n: `${2 * input.text}` })).verdict).toBe('accepted');
    expect((await bo.scoreboard('own')).find(({ username }) => username === 'bo').solved).toBe(1);
  });
});

// `open` has a rejudge that waits. `half` has a corrected answer whose rejudge was cancelled. `past` is over, and its
// problem has had a test case added since, and one that failed.
describe('format 1, amid changes to problems', async () => {
  const opened = await openReleasedData('test/cli/format-1-rejudges.zip');
  const { site, ada } = opened;
  afterAll(() => site.stop());
  const open = await settledRejudge(site, 'open');
  const half = await settledRejudge(site, 'half');
  stillAnswers(opened);

  it('applies the rejudge that was open, by its old id', async () => {
    expect((await site.admin.api('POST', `/problems/open/rejudge/${open.id}/apply`)).body).toEqual({ changed: 2 });
    expect((await ada.scoreboard('open'))[0]).toMatchObject({ username: 'ada', score: 1 });
  });

  it('keeps a later test case out of the contest that is over', async () => {
    expect((await ada.api('GET', '/contests/past/problems/past')).body.tests).toMatchObject([{ name: 'a' }]);
  });

  it('offers to mend the results that a cancelled rejudge left unequal', () => {
    expect(half.changes).toMatchObject([{ username: 'ada', before: 'accepted', after: 'wrong-answer' }]);
  });
});

// The judge was killed while it applied a draft that accepts 320 contestants' outputs, after the first 40.
describe('format 15, amid a large rejudge', async () => {
  const opened = await openReleasedData('test/cli/format-15-mid-rejudge.zip');
  const { app, stop } = opened.site;
  afterAll(stop);
  stillAnswers(opened);

  it('finishes it, and tells each contestant once', async () => {
    await expect.poll(() => app.db.exists('SELECT 1 FROM switches'), { timeout: 10_000 }).toBe(false);
    const accepted = app.db.number("SELECT count(*) FROM judgings WHERE current AND verdict = 'accepted'");
    const told = app.db.get(
      'SELECT count(DISTINCT contestant_id) AS people, count(contestant_id) AS notices FROM messages',
    );
    expect({ accepted, ...told }).toEqual({ accepted: 320, people: 320, notices: 320 });
  });
});

it("resets a password in a release's data before the judge has been started on it", async () => {
  const { data } = await unpackReleasedData('test/cli/format-15.zip');
  const { code, stdout } = await runCommand(['reset-password'], { env: { LINEJUDGE_DATA: data } });
  expect([code, stdout]).toEqual([0, expect.stringContaining('Sign in as admin')]);
});
