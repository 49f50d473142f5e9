import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';

describe.skipIf(lacks('Chromium'))("ada's open page, once bob has signed in in a second tab", async () => {
  const { url, admin, app } = await judgeForFile();
  const PROBLEM = '/contests/practice/problems/sahara';
  let browser;

  beforeAll(async () => {
    for (const username of ['ada', 'bob']) await admin.newContestant(username);
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function leftOpen(path, options = {}, prepare = () => {}) {
    const page = await visitor(browser, url, options);
    page.setDefaultTimeout(15_000);
    await prepare(page);
    await signIn(page, 'ada', PASSWORD);
    await page.goto(path);
    await signIn(await page.context().newPage(), 'bob', PASSWORD);
    await page.bringToFront();
    return page;
  }

  const deafToOtherTabs = (page) =>
    page.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} }));

  it('shows his name, though it has no stream', async () => {
    await (await leftOpen('/account')).getByLabel('Your account: bob').waitFor();
  });

  it('shows his name when only its stream can tell it', async () => {
    await (await leftOpen(PROBLEM, {}, deafToOtherTabs)).getByLabel('Your account: bob').waitFor();
  });

  it.each([
    ['without JavaScript', { javaScriptEnabled: false }, () => {}],
    ['before it has noticed', {}, (page) => Promise.all([deafToOtherTabs(page), page.route('**/live?*', () => {})])],
  ])('has its upload refused %s', async (_when, options, prepare) => {
    const page = await leftOpen(PROBLEM, options, prepare);
    await uploadInSlot(page, 'small', '1. FREE\n'.repeat(1_000_000));
    await page.getByText('this browser is now signed in as bob').waitFor();
    expect(app.db.number('SELECT count(*) FROM submissions')).toBe(0);
  });
});
