import { setTimeout as sleep } from 'node:timers/promises';
import { listensEverywhere, roomAddresses } from '../server/base/addresses.ts';
import { readSettings } from '../server/base/settings.ts';
import { healthOf } from '../server/domain/operations/health.ts';
import { type RunningApp, startApp } from '../server/start.ts';
import { untilInterrupted } from './signals.ts';

const MAX_STOP_MS = 10_000;

export async function serve({ lan }: { lan?: boolean }): Promise<number> {
  const settings = readSettings(lan ? { ...process.env, HOST: '0.0.0.0' } : process.env);
  const interrupted = untilInterrupted();
  const running = await startApp(settings, Date.now);
  announce(running);
  await interrupted;
  setTimeout(() => process.exit(1), MAX_STOP_MS);
  await running.stop();
  // BullMQ keeps timers of its own, and closing it can hang.
  return process.exit(0);
}

function announce({ app, port, queue, firstPassword }: RunningApp): void {
  const { host, dataFolder } = app.settings;
  const isOpen = listensEverywhere(app.settings);
  const address = (name: string): string => `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
  const lines = [`Linejudge is running at ${address(isOpen ? '127.0.0.1' : host)}`];
  if (isOpen) lines.push(`  Hand out:  ${roomAddresses().map(address).join('  or  ') || 'no network was found'}`);
  if (app.settings.behindProxy)
    lines.push('  Proxy:     pages work only through your TLS proxy, as LINEJUDGE_BEHIND_PROXY is set');
  lines.push(`  Queue:     ${queue}`, `  Data:      ${dataFolder}`);
  if (firstPassword)
    lines.push(`  Sign in as admin with the password ${firstPassword}`, '  It is shown only this once.');
  console.log(`${lines.join('\n')}\nCtrl-C stops it.`);
  void (async () => {
    while (app.db.connection.open && !healthOf(app).ready) await sleep(100);
    if (app.db.connection.open) console.log('Ready to judge.');
  })();
}
