import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import autocannon from 'autocannon';
import { packageRoot } from '../../../common/package-root.ts';
import { until } from '../../support/command.ts';
import { freePort } from '../../support/redis.ts';
import { report, whole } from './figures.ts';
import { call } from './http.ts';
import { CONTEST } from './seed.ts';
import { problemPath, whileVerdictsArrive } from './traffic.ts';

/** The manual's own settings, without TLS. */
function settingsFor(judge: string, port: number): string {
  const [, fromManual] = /```nginx\n(.*?)```/s.exec(readFileSync(join(packageRoot, 'docs/operators.md'), 'utf8'));
  const adapted = fromManual
    .replace('/var/cache/nginx/judge', 'cache')
    .replace('127.0.0.1:3000', new URL(judge).host)
    .replace('443 ssl http2', `127.0.0.1:${port}`)
    .replace(/ssl_certificate.*/g, '')
    .replace('proxy_pass', 'add_header X-Cache $upstream_cache_status always; proxy_pass');
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  return `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join('')} ${adapted} }`;
}

export async function proxy(site) {
  const [port, settings] = [await freePort(), join(site.folder, 'nginx.conf')];
  writeFileSync(settings, settingsFor(site.url, port));
  const nginx = spawn('nginx', ['-p', site.folder, '-c', settings, '-e', 'stderr'], { stdio: 'inherit' });
  try {
    const [url, board] = [`http://127.0.0.1:${port}`, `${CONTEST}/scoreboard`];
    await until('nginx', () => call(url).catch(() => null));
    const isKept = async (path: string, headers = {}) => {
      const replies = [
        await call(url + path, { headers }),
        await call(url + path, { headers }),
        await call(url + path, { headers }),
      ];
      return replies.some((reply) => reply.headers['x-cache'] === 'HIT');
    };
    const [{ browser, api }] = site.others;
    const [, styles] = /href="(.*site.css)"/.exec((await call(url)).text);
    for (const path of [styles, board, `/api/v1${board}`]) assert(await isKept(path), `${path} is not cached.`);
    for (const [path, headers] of [
      [board, browser],
      [`${board}?sight=full`, site.admin.browser],
      [`/api/v1${board}`, site.admin.api],
      [problemPath(0), browser],
      [`/api/v1${problemPath(0)}/tests/main/input`, api],
    ])
      assert(!(await isKept(path, headers)), `${path} is cached for somebody signed in.`);
    await whileVerdictsArrive(site, async () => {
      const { non2xx, errors, requests } = await autocannon({
        url: url + board,
        connections: 20,
        duration: site.seconds,
      });
      assert.equal(non2xx + errors, 0);
      report("A visitor's scoreboard from nginx", `${whole(requests.average)} a second`);
    });
  } finally {
    nginx.kill();
  }
}
