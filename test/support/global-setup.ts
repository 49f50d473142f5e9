import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '../../server/base/settings.ts';
import { healthOf } from '../../server/domain/operations/health.ts';
import { startApp } from '../../server/start.ts';
import { ADMIN_PASSWORD } from './client.ts';
import { installed } from './needs.ts';

/** Runs one real first start, whose data folder every test then copies. */
export default async function setUp({ provide }) {
  const missing = Object.keys(installed).filter((need) => !installed[need]);
  if (missing.length > 0 && process.env.CI === 'true')
    throw new Error(`CI=true, but these are missing: ${missing.join(', ')}.`);
  const warning = () =>
    missing.forEach((need) => void console.warn(`SKIPPED: the tests that need ${need}, which is not installed.`));
  warning();

  const scratch = mkdtempSync(join(tmpdir(), 'linejudge-tests-'));
  const env = { PORT: '0', LINEJUDGE_QUEUE: 'embedded', LINEJUDGE_ADMIN_PASSWORD: ADMIN_PASSWORD };
  const running = await startApp(readSettings({ ...env, LINEJUDGE_DATA: join(scratch, 'installed') }), Date.now);
  for (let waited = 0; !healthOf(running.app).ready; waited += 50) {
    if (waited > 120_000) throw new Error('The shipped problems were not prepared within two minutes.');
    await sleep(50);
  }
  await running.stop();
  provide('scratch', scratch);

  return () => {
    rmSync(scratch, { recursive: true, force: true });
    warning();
  };
}
