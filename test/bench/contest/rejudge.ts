import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { multipart } from '../../support/client.ts';
import { ms, report, spread, whole } from './figures.ts';
import { call, json, timed } from './http.ts';
import { pageTimesDuring } from './traffic.ts';

/** An admin makes the first problem ignore case, watches the rejudge, reads its preview and applies it. */
export async function rejudge(site) {
  const { url, admin } = site;
  const address = `${url}/api/v1/problems/p1/rejudge`;
  const took = { judging: 0, preview: 0, applying: 0 };
  let progress;
  const times = await pageTimesDuring(site, async () => {
    took.judging = await timed(async () => {
      const body = multipart({ mode: 'lines', ignoreCase: 'on' });
      assert.equal(
        (await fetch(`${url}/api/v1/problems/p1/rules`, { method: 'POST', headers: admin.api, body })).status,
        202,
      );
      do {
        await sleep(500);
        progress = await json(address, { headers: admin.api });
        assert.notEqual(progress.state, 'failed');
      } while (progress.state !== 'ready');
    });
  });
  const atTheEnd = await pageTimesDuring(site, async () => {
    took.preview = await timed(() => call(`${url}/admin/problems/p1/rejudge`, { headers: admin.browser }));
    took.applying = await timed(async () => {
      const { changed } = await json(`${address}/${progress.id}/apply`, { method: 'POST', headers: admin.api });
      assert.equal(changed, site.crowdedSlips);
    });
    await sleep(2000);
  });
  report(
    `${whole(progress.total)} submissions`,
    `judged in ${whole(took.judging / 1000)} s; preview ${ms(took.preview)}, applying ${ms(took.applying)}`,
  );
  report('Pages, from start to end', spread([...times, ...atTheEnd]));
  report('  from the preview on', spread(atTheEnd));
}
