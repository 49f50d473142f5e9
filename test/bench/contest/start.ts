import { setTimeout as sleep } from 'node:timers/promises';
import { megabytes, ms, report } from './figures.ts';
import { residentBytes } from './processes.ts';

const SETTLE_MS = 10_000;

export async function start(site) {
  const starts = [await site.restart(), await site.restart(), await site.restart()];
  report('To the first page', starts.map(({ firstPage }) => ms(firstPage)).join(', '));
  report('To the first scoreboard', starts.map(({ firstScoreboard }) => ms(firstScoreboard)).join(', '));
  report('To standings read afresh', starts.map(({ whole }) => ms(whole)).join(', '));
  await sleep(SETTLE_MS);
  report('Memory when idle', megabytes(residentBytes(site.pid)));
}
