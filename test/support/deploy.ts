import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { packageRoot } from '../../common/package-root.ts';
import { until } from './command.ts';
import { installed } from './needs.ts';
import { freePort } from './redis.ts';

/** A file of deploy/, with each of the `changes`' keys replaced. */
export function deployed(name: string, changes: Record<string, string> = {}): string {
  return Object.entries(changes).reduce(
    (text, [from, to]) => {
      assert(text.includes(from), `deploy/${name} has no ${from}`);
      return text.replace(from, () => to);
    },
    readFileSync(join(packageRoot, 'deploy', name), 'utf8'),
  );
}

export const listens = (port: number) =>
  new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(socket.destroy()));
    socket.on('error', () => resolve(null));
  });

/** Signs one for 127.0.0.1 with its own key, and returns the paths of both. */
export function makeCertificate(folder: string) {
  const certificate = join(folder, 'judge.crt');
  const key = join(folder, 'judge.key');
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=judge';
  const names = ['-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', [...request.split(' '), ...names, '-out', certificate, '-keyout', key], { stdio: 'pipe' });
  return { certificate, key };
}

/** Runs deploy/nginx.conf in `folder`, in front of `judge`. Each reply's X-Cache says what the cache did. */
export async function startNginx(judge: string, folder: string, { tls = true, changes = {} } = {}) {
  const port = await freePort();
  const { certificate, key } = makeCertificate(folder);
  const site = deployed('nginx.conf', {
    '/var/lib/nginx/': `${folder}/`,
    '127.0.0.1:3000': new URL(judge).host,
    'listen 443': `listen 127.0.0.1:${port}`,
    '/etc/ssl/judge.crt': certificate,
    '/etc/ssl/judge.key': key,
    ...(!tls && { ' ssl http2': '' }),
    ...changes,
  });
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; add_header X-Cache $upstream_cache_status always; ${temporary.join('')}\n${site} }`,
  );
  const nginx = spawn(installed.nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  const ended = once(nginx, 'close');
  await until('nginx', () => {
    assert.equal(nginx.exitCode, null, 'nginx did not start');
    return listens(port);
  });
  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    certificate: readFileSync(certificate),
    stop: () => nginx.kill() && ended,
  };
}
