import assert from 'node:assert/strict';
import autocannon from 'autocannon';
import { startNginx } from '../../support/deploy.ts';
import { report, whole } from './figures.ts';
import { call } from './http.ts';
import { CONTEST } from './seed.ts';
import { problemPath, whileVerdictsArrive } from './traffic.ts';

export async function proxy(site) {
  const { url, stop } = await startNginx(site.url, site.folder, { tls: false });
  try {
    const board = `${CONTEST}/scoreboard`;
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
    await stop();
  }
}
