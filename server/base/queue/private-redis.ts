import { spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { supervise } from './supervise.ts';

/** Redis refuses a socket path of 108 bytes or more (104 on macOS). */
const MAX_TEMPORARY_FOLDER_LENGTH = 60;

// Redis outlives a killed parent, so a shell ties it to a pipe from the server: when that closes, Redis goes.
const TIED_TO_STDIN = `
  folder=$1; shift
  mkdir -p -m 700 "$folder" && [ -O "$folder" ] || exit 1
  exec 3<&0
  "$@" & redis=$!
  { read -r _ <&3; kill -9 $redis; } & watcher=$!
  wait $redis
  kill $watcher
  rm -rf "$folder"
`;

/** Runs a Redis of our own, on a Unix socket and with nothing saved: SQLite holds all that matters. */
export function startPrivateRedis(executable: string, log: Logger): { url: string; stop: () => Promise<void> } {
  const parent = Buffer.byteLength(tmpdir()) <= MAX_TEMPORARY_FOLDER_LENGTH ? tmpdir() : '/tmp';
  const folder = mkdtempSync(join(parent, 'linejudge-'));
  const url = join(folder, 'redis.sock');
  const options = ['--port', '0', '--unixsocket', url, '--unixsocketperm', '700', '--dir', folder];
  const volatile = ['--save', '', '--appendonly', 'no', '--maxmemory-policy', 'noeviction'];
  const stop = supervise(
    'private Redis',
    log,
    () =>
      spawn('sh', ['-c', TIED_TO_STDIN, 'sh', folder, executable, ...options, ...volatile], {
        stdio: ['pipe', 'ignore', 'ignore'],
        // Out of reach of Ctrl-C, which would end the shell before it had cleaned up.
        detached: true,
      }),
    (shell) => shell.stdin?.destroy(),
  );
  return { url, stop };
}
