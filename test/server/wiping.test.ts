import { existsSync, linkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { wipeErased } from '../../server/base/storage/wipe-erased.ts';
import { judgeForFile } from '../support/judge.ts';

const { app } = await judgeForFile();
const { blobs, db } = app;

it('a wipe spares a file that was kept again since it began, but not one that a worker only linked to', async () => {
  const [linked, resent] = await Promise.all(['linked', 'resent'].map((text) => blobs.put([Buffer.from(text)])));
  const staged = await blobs.stage([Buffer.from('resent')]);
  await sleep(20);
  const startedAt = Date.now();
  await sleep(20);
  linkSync(blobs.pathOf(linked.hash), join(blobs.temporaryFolder, 'given'));
  await blobs.keep(staged);

  for (const { hash } of [linked, resent]) db.run('INSERT INTO to_wipe (blob) VALUES (?)', hash);
  const now = vi.spyOn(Date, 'now').mockReturnValue(startedAt);
  onTestFinished(() => now.mockRestore());
  await wipeErased(app);
  expect([linked, resent].map(({ hash }) => existsSync(blobs.pathOf(hash)))).toEqual([false, true]);
});
