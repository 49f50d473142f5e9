import { setTimeout as sleep } from 'node:timers/promises';
import { databasePath } from '../../../server/base/database/migrate.ts';
import { openSqlite } from '../../../server/base/database/sqlite.ts';
import { megabytes, ms, report } from './figures.ts';
import { residentBytes } from './processes.ts';

const SETTLE_MS = 10_000;

export async function start(site) {
  const forgetCells = () => openSqlite(databasePath(site.folder)).exec('DELETE FROM stored_cells').close();
  const afresh = await site.restart(forgetCells);
  const starts = [await site.restart(), await site.restart(), await site.restart()];
  report('To the first page', starts.map(({ firstPage }) => ms(firstPage)).join(', '));
  report('To the first scoreboard', starts.map(({ firstScoreboard }) => ms(firstScoreboard)).join(', '));
  report('  after an upgrade', ms(afresh.firstScoreboard));
  await sleep(SETTLE_MS);
  report('Memory when idle', megabytes(residentBytes(site.pid)));
}
