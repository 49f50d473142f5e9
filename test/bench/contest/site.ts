import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ADMIN_PASSWORD, Client } from '../../support/client.ts';
import { serve, until } from '../../support/command.ts';
import { call, json } from './http.ts';
import { CONTEST } from './seed.ts';

/** The built product as an organiser runs it, with the time that it took to its first page and its first scoreboard. */
async function launch(folder: string, people) {
  const start = performance.now();
  const server = await serve({ LINEJUDGE_DATA: folder, LINEJUDGE_QUEUE: 'redis' });
  try {
    await call(server.url);
    const firstPage = performance.now() - start;
    await call(`${server.url}${CONTEST}/scoreboard`, { headers: people.others[0].browser });
    const firstScoreboard = performance.now() - start;
    await server.ready();
    return { server, firstPage, firstScoreboard };
  } catch (error) {
    await server.pressCtrlC();
    throw error;
  }
}

/** Seeds a contest, serves it while `work` runs, and leaves nothing behind. */
export async function withSite(seed: (folder: string) => Promise<object>, work: (site) => Promise<void>) {
  const folder = mkdtempSync(join(tmpdir(), 'linejudge-bench-'));
  let server;
  const cleanUp = async () => {
    await server?.pressCtrlC();
    rmSync(folder, { recursive: true, force: true });
  };
  // The server has a process group of its own, so Ctrl-C does not reach it.
  const interrupt = () => cleanUp().then(() => process.exit(130));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    const people = await seed(folder);
    const site = {
      ...people,
      folder,
      async restart(whileStopped = () => {}) {
        await server?.pressCtrlC();
        whileStopped();
        const launched = await launch(folder, people);
        server = launched.server;
        Object.assign(site, { url: server.url, pid: server.child.pid });
        return launched;
      },
      untilAllJudged: () => until('the verdicts', async () => (await json(`${site.url}/healthz`)).pending === 0),
    };
    await site.restart();
    const { token, cookie } = await Client.signedIn(site.url, 'admin', ADMIN_PASSWORD);
    site.admin = { api: { authorization: `Bearer ${token}` }, browser: { cookie } };
    await work(site);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    await cleanUp();
  }
}
