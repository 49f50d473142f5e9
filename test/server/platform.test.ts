import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import { chooseQueue } from '../../server/base/queue/start-queue.ts';
import { readSettings } from '../../server/base/settings.ts';
import { openJudge, scratchFolder } from '../support/judge.ts';

describe('REDIS_URL', () => {
  it.each(['se/cret', '12/secret', '12?secret', '12#secret', 'secret@x/1', 'secret@x?a=b', '50%secret'])(
    'is refused where the password %s is not escaped',
    (password) =>
      expect(() => readSettings({ REDIS_URL: `redis://ada:${password}@host:6379` })).toThrow(/^REDIS_URL.*%2F/),
  );

  it.each([
    ['redis://ada:se%2Fcret@host:6379/2', 'redis://host:6379/2'],
    ['rediss://:se@cr:et@host', 'rediss://host'],
    ['redis://host?password=se@cret', 'redis://host'],
    ['/run/redis@1.sock?password=secret', '/run/redis@1.sock'],
  ])('takes %s, and shows it as %s', (url, shown) =>
    expect(chooseQueue(readSettings({ REDIS_URL: url })).description).toBe(`BullMQ on Redis at ${shown}`),
  );
});

it("syncs through a Mac's drive cache, and keeps an idle connection longer than a proxy does", async () => {
  const site = await openJudge();
  onTestFinished(() => site.stop());
  const { headers } = await fetch(`${site.url}/healthz`);
  expect([site.app.db.number('PRAGMA fullfsync'), headers.get('keep-alive')]).toEqual([1, 'timeout=150']);
});

it('keeps a blob whose file cannot be replaced, as an open one on Windows, unless it is damaged', async ({ skip }) => {
  const blobs = new DiskBlobs(scratchFolder());
  const blob = await blobs.put([Buffer.from('same')]);
  const path = blobs.pathOf(blob.hash);
  utimesSync(path, 0, 0);
  // Linux refuses to rename over a mount point.
  skip(spawnSync('mount', ['--bind', path, path]).status !== 0, 'it needs the right to mount');
  onTestFinished(() => void execFileSync('umount', [path]));

  expect(await blobs.put([Buffer.from('same')])).toEqual(blob);
  expect(statSync(path).mtimeMs).toBeGreaterThan(0);
  expect(readdirSync(blobs.temporaryFolder)).toEqual([]);
  writeFileSync(path, 'damaged');
  await expect(blobs.put([Buffer.from('same')])).rejects.toThrow(/EBUSY/);
});
