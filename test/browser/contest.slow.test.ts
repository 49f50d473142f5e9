import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { asFile, download, latestOf, launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { judgeForFile, MINUTE, ON_REDIS } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';

/** A proxy before the judge that can be made to fail as a real one does. */
async function flakyProxy(port) {
  const proxy = createServer((incoming, outgoing) => {
    if (proxy.failing) return void outgoing.writeHead(502).end();
    const { method, headers, url: path } = incoming;
    const onward = request({ host: '127.0.0.1', port, method, headers, path }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward.on('error', () => {}));
    outgoing.on('close', () => onward.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return proxy;
}

describe.skipIf(lacks('Chromium'))('a short contest, from roster to reveal', async () => {
  const site = await judgeForFile(ON_REDIS);
  const answers = await site.admin.answers('sahara');
  const inWarsaw = (minutes) =>
    new Date(site.iso(minutes)).toLocaleString('sv', { timeZone: 'Europe/Warsaw' }).slice(0, 16).replace(' ', 'T');
  const rowsOf = (page, id = 'board-rows') => page.locator(`#${id} .name bdi:first-child:not(small *)`).allInnerTexts();
  let browser;
  let organiser;
  let ada;
  let spectator;
  let bo;

  beforeAll(async () => {
    browser = await launchBrowser();
    organiser = await visitor(browser, site.url, { timezoneId: 'Europe/Warsaw' });
    ada = await visitor(browser, site.url);
    spectator = await visitor(browser, site.url, { viewport: { width: 375, height: 700 } });
    await signIn(organiser, 'admin', ADMIN_PASSWORD);
  });
  afterAll(() => browser.close());

  it("is created in the organiser's zone, and starts now", async () => {
    await organiser.goto('/admin/new-contest');
    await organiser.getByRole('link', { name: 'ICPC' }).click();
    await organiser.getByLabel('Name', { exact: true }).fill('Class Cup');
    await organiser.getByText('More settings').click();
    await organiser.getByLabel('Short name (optional)').fill('cup');
    await organiser.getByLabel('End', { exact: true }).fill(inWarsaw(181));
    await organiser.getByLabel('Freeze').fill(inWarsaw(90));
    await organiser.getByLabel('Entry').selectOption('roster');
    await organiser.getByRole('checkbox', { name: 'The Great Sahara' }).check();
    await organiser.getByRole('button', { name: 'Create the contest' }).click();
    expect(await organiser.getByRole('main').innerText()).toMatch(/Running.*Europe\/Warsaw.*closed in Practice/s);
  });

  it('takes a roster, and gives slips that sign in', async () => {
    await organiser.getByRole('link', { name: 'Contestants' }).click();
    await organiser
      .getByLabel('CSV or TSV file')
      .setInputFiles(asFile('class.csv', '\ufeffName;School\r\nAda;North\r\nBo;South\r\n'));
    await organiser.getByRole('button', { name: 'Preview' }).click();
    await organiser.getByRole('button', { name: 'Import 2 contestants' }).click();
    await organiser.getByRole('link', { name: 'Printable slips' }).click();
    await organiser.locator('.slips').waitFor();
    const slips = await organiser.locator('.slips code').allInnerTexts();
    // Ada's clock is ten minutes fast.
    await ada.clock.setSystemTime(Date.now() + 10 * MINUTE);
    await signIn(ada, slips[0], slips[1]);
    bo = await Client.signedIn(site.url, slips[2], slips[3]);
  });

  it("counts down by the server's clock", async () => {
    await ada.goto('/contests/cup/problems/sahara');
    const first = await ada.getByRole('timer').innerText();
    await expect.poll(() => ada.getByRole('timer').innerText()).not.toBe(first);
    expect(await ada.getByRole('timer').innerText()).toMatch(/^(3:00|2:59):/);
  });

  it('updates the scoreboard live, and recovers from a lost connection', async () => {
    const proxy = await flakyProxy(site.port);
    const behindProxy = await visitor(browser, `http://127.0.0.1:${proxy.address().port}`);
    for (const page of [spectator, behindProxy]) {
      await page.goto('/contests/cup/scoreboard');
      await page.getByText('● Live').waitFor();
    }
    proxy.failing = true;
    proxy.closeAllConnections();
    await Promise.all([
      behindProxy.getByText('Connection lost').waitFor(),
      behindProxy.waitForResponse((reply) => reply.status() === 502),
    ]);
    await bo.submit('cup/sahara', { small: 'wrong' });
    await bo.submit('cup/sahara', { small: 'wrong again' });
    await bo.submit('cup/sahara', { small: 'and again' });
    site.advance(60 * MINUTE);
    await bo.submit('cup/sahara', answers);
    await expect.poll(() => rowsOf(spectator)).toEqual(['Bo', 'Ada']);
    await spectator.getByRole('img', { name: /leaders/ }).waitFor();
    proxy.failing = false;
    await expect.poll(() => rowsOf(behindProxy)).toEqual(['Bo', 'Ada']);
    await behindProxy.close();
  });

  it('brings a question to the admin and the reply back, live', async () => {
    await organiser.goto('/admin/contests/cup/messages');
    await ada.getByRole('link', { name: 'Messages', exact: true }).click();
    await ada.getByLabel('Ask the admins').fill('May a pyramid jump?');
    await ada.getByRole('button', { name: 'Ask' }).click();
    await ada.goto('/contests/cup/problems/sahara');
    await organiser.getByLabel('Reply').fill('No.');
    await organiser.getByRole('button', { name: 'Reply to everybody' }).click();
    await ada.locator('#unread').getByText('No.').waitFor();
  });

  it('takes an upload in the freeze with eight tabs open, and shows the public a pending try', async () => {
    site.advance(35 * MINUTE);
    await spectator.getByText('Frozen', { exact: true }).waitFor();
    const tabs = [];
    for (let opened = 0; opened < 7; opened++) {
      tabs.push(await ada.context().newPage());
      await tabs.at(-1).goto('/contests/cup/scoreboard');
    }
    await ada
      .locator('#files')
      .setInputFiles(Object.entries(answers).map(([name, text]) => asFile(`${name}.out`, text)));
    await ada.getByRole('button', { name: 'Send these' }).click();
    await latestOf(ada, 'large').getByText('Accepted').waitFor();
    for (const page of [spectator, tabs[0], tabs[6]]) await page.getByText('1 pending').waitFor();
    await Promise.all(tabs.map((tab) => tab.close()));
    await uploadInSlot(ada, 'small', 'wrong');
    await spectator.getByText('2 pending').waitFor();
    expect(await rowsOf(spectator)).toEqual(['Bo', 'Ada']);
  });

  it('is revealed by keyboard, thawed and exported', async () => {
    site.advance(90 * MINUTE);
    await organiser.goto('/admin/contests/cup/results');
    await organiser.getByRole('button', { name: 'Start the reveal' }).click();
    await expect.poll(() => rowsOf(organiser, 'reveal-rows')).toEqual(['Bo', 'Ada']);
    const said = [];
    for (const key of ['Space', 'ArrowLeft', 'ArrowRight', 'ArrowRight', 'ArrowRight']) {
      await organiser.keyboard.press(key);
      said.push(`${await rowsOf(organiser, 'reveal-rows')}`);
    }
    expect(said).toEqual(['Ada,Bo', 'Bo,Ada', 'Ada,Bo', 'Ada,Bo', 'Ada,Bo']);
    expect(await organiser.locator('#reveal-status').innerText()).toBe('Place 1: Ada. That is everybody.');
    expect(await rowsOf(spectator)).toEqual(['Bo', 'Ada']);

    await organiser.getByRole('link', { name: 'Leave' }).click();
    await organiser.getByRole('button', { name: 'Thaw the scoreboard' }).click();
    await spectator.getByText('Final', { exact: true }).waitFor();
    await expect.poll(() => rowsOf(spectator)).toEqual(['Ada', 'Bo']);
    expect(`${(await download(spectator, spectator.getByRole('link', { name: 'CSV' }))).bytes}`).toMatch(
      /\n1,"ada","Ada","North",1,9\d,/,
    );
    expect([...organiser.faults, ...ada.faults, ...spectator.faults]).toEqual([]);
  });

  it('calls out final places only, where many are tied at the freeze', async () => {
    await site.newContest('ties', ['sahara'], {
      freeze: site.iso(1),
      end: site.iso(10),
      entry: 'open',
      contestants: ['ada'],
    });
    site.advance(2 * MINUTE);
    for (const name of ['cy', 'di']) {
      await (await site.admin.newContestant(name)).submit('ties/sahara', answers);
      site.advance(MINUTE);
    }
    const zed = await site.admin.newContestant('zed');
    await site.admin.api('PUT', `/contests/ties/contestants/${zed.username}`, {});
    site.advance(10 * MINUTE);
    await organiser.goto('/admin/contests/ties/results');
    await organiser.getByRole('button', { name: 'Start the reveal' }).click();
    await expect.poll(() => rowsOf(organiser, 'reveal-rows')).toHaveLength(4);
    const said = [];
    for (let step = 0; step < 6; step++) {
      await organiser.keyboard.press('Space');
      said.push(...((await organiser.locator('#reveal-status').innerText()).match(/Place \d+: \w+/) ?? []));
    }
    expect(said).toEqual(['Place 3: zed', 'Place 3: Ada', 'Place 2: di', 'Place 1: cy']);
  });
});
