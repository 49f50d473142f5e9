import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { until } from './command.ts';
import { deployed, listens, makeCertificate } from './deploy.ts';
import { installed } from './needs.ts';
import { freePort } from './redis.ts';

export const DOMAIN = 'judge.test';

/**
 * Runs deploy/Caddyfile in `folder`, in front of `judge`, and waits until it has a certificate for DOMAIN. Pebble is its
 * only authority, and checks the challenge for real through a name server of its own. All three stay on loopback.
 */
export async function startCaddy(judge: string, folder: string, changes: Record<string, string> = {}) {
  const ports = new Set<number>();
  while (ports.size < 6) ports.add(await freePort());
  const [http, https, acme, management, dns, dnsManagement] = ports;
  const running = [];
  let log = '';
  const start = (command, args, env = {}) => {
    const child = spawn(command, args, { cwd: folder, env: { HOME: folder, ...env } });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
    running.push({ child, ended: once(child, 'close') });
  };
  const stop = () => Promise.all(running.map(({ child, ended }) => child.kill('SIGKILL') && ended));

  const own = makeCertificate(folder);
  const pebble = {
    listenAddress: `127.0.0.1:${acme}`,
    managementListenAddress: `127.0.0.1:${management}`,
    certificate: own.certificate,
    privateKey: own.key,
    httpPort: http,
    tlsPort: https,
  };
  writeFileSync(join(folder, 'pebble.json'), JSON.stringify({ pebble }));
  const directory = `https://127.0.0.1:${acme}/dir`;
  writeFileSync(
    join(folder, 'Caddyfile'),
    `{
      admin off
      skip_install_trust
      ocsp_stapling off
      default_bind 127.0.0.1
      http_port ${http}
      https_port ${https}
      cert_issuer acme {
        dir ${directory}
        test_dir ${directory}
        trusted_roots ${own.certificate}
      }
    }
    ${deployed('Caddyfile', changes)}`,
  );
  const env = { HOME: folder, LINEJUDGE_URL: `https://${DOMAIN}`, LINEJUDGE_UPSTREAM: new URL(judge).host };
  const adapted = execFileSync(installed.Caddy, ['adapt'], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
  const issuers = JSON.parse(adapted).apps.tls.automation.policies.flatMap((policy) => policy.issuers ?? [{}]);
  assert.deepEqual([...new Set(issuers.map(({ ca }) => ca))], [directory], 'Caddy would ask a public authority');

  try {
    const off = ['-http01=', '-https01=', '-tlsalpn01=', '-defaultIPv6='];
    start(`${installed.Pebble}-challtestsrv`, [
      `-dns01=127.0.0.1:${dns}`,
      `-management=127.0.0.1:${dnsManagement}`,
      ...off,
    ]);
    // Pebble otherwise dawdles and refuses nonces at random, to try its clients.
    const steady = { PEBBLE_VA_NOSLEEP: '1', PEBBLE_WFE_NONCEREJECT: '0' };
    start(installed.Pebble, ['-config=pebble.json', `-dnsserver=127.0.0.1:${dns}`], steady);
    for (const port of [dns, acme, management]) await until('Pebble', () => listens(port));
    const request = get(`https://127.0.0.1:${management}/roots/0`, { ca: readFileSync(own.certificate) });
    const certificate = Buffer.concat(await (await once(request, 'response'))[0].toArray());

    start(installed.Caddy, ['run'], env);
    const isTrusted = () =>
      new Promise((resolve) => {
        const options = { host: '127.0.0.1', port: https, servername: DOMAIN, ca: certificate };
        const socket = connect(options, () => resolve(socket.destroy()));
        socket.on('error', () => resolve(null));
      });
    await until('a certificate', isTrusted);
    return {
      url: `https://127.0.0.1:${https}`,
      plainUrl: `http://127.0.0.1:${http}`,
      servername: DOMAIN,
      certificate,
      stop,
    };
  } catch (error) {
    await stop();
    throw new Error(`${error.message}\n${log}`);
  }
}
