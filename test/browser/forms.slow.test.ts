import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';

describe.skipIf(lacks('Chromium'))('forms and pages in the browser', async () => {
  const site = await judgeForFile();
  const { admin: api, iso } = site;
  let browser;
  let admin;
  let ada;
  const press = (page, name) => page.getByRole('button', { name }).click();
  const end = async () => Date.parse((await api.api('GET', '/contests/cup')).body.end);

  beforeAll(async () => {
    await Promise.all(['ada', 'bo'].map((name) => api.newContestant(name)));
    await site.newContest('cup', ['sahara'], { contestants: ['ada', 'bo'], start: iso(60) });
    browser = await launchBrowser();
    admin = await visitor(browser, site.url);
    ada = await visitor(browser, site.url);
    await Promise.all([signIn(admin, 'admin', ADMIN_PASSWORD), signIn(ada, 'ada', PASSWORD)]);
  });
  afterAll(() => browser.close());

  it('moves on from a waiting page at the start, and keeps a message and the clock in view', async () => {
    await ada.goto('/contests/cup/problems/sahara');
    await admin.goto('/admin/contests/cup');
    await press(admin, 'Start now');
    await press(admin, 'Start it now');
    await ada.locator('#paste-box summary').click();
    await api.api('POST', '/contests/cup/messages', { text: 'Good luck' });
    await expect.poll(() => ada.title()).toMatch(/^\(2\) A\./);
    const boxes = [await ada.getByText('Good luck').boundingBox(), await ada.locator('#clock').boundingBox()];
    expect([await ada.evaluate(() => scrollY > 500), ...boxes.map(({ y }) => y >= 0 && y < 60)]).toEqual([
      true,
      true,
      true,
    ]);
  });

  it('keeps the test case of the paste box', async () => {
    await ada.locator('#paste-for').selectOption('small');
    await ada.locator('#paste').fill('junk');
    await press(ada, 'Send the text');
    await ada.locator('#recent').waitFor();
    expect([await ada.locator('#paste-for').inputValue(), await ada.locator('#paste').inputValue()]).toEqual([
      'small',
      '',
    ]);
  });

  it('extends once on a double click, and Back does not undo that', async () => {
    const before = await end();
    await admin.getByRole('button', { name: 'Extend' }).dblclick();
    await admin.getByText('It now ends').waitFor();
    await admin.goBack();
    await press(admin, 'Save the contest');
    await admin.getByText('The contest is saved').waitFor();
    expect((await end()) - before).toBe(600_000);
  });

  it('keeps what was typed in one row while another is saved', async () => {
    await admin.goto('/admin/contests/cup/contestants');
    await admin.getByLabel('Extra minutes for bo').fill('15');
    await press(admin, 'Save ada');
    await admin.getByText('ada is saved').waitFor();
    await expect.poll(() => admin.getByLabel('Extra minutes for bo').inputValue()).toBe('15');
  });

  it('keeps a question through a lapsed sign-in, and goes on updating after a refusal', async () => {
    const question = ada.getByLabel('Ask the admins');
    await ada.goto('/contests/cup/messages');
    await question.fill('Is it 6 by 6?');
    await ada.context().clearCookies();
    await press(ada, 'Ask');
    await ada.getByLabel('Username').fill('ada');
    await ada.getByLabel('Password').fill(PASSWORD);
    await press(ada, 'Sign in');
    await expect.poll(() => question.inputValue()).toBe('Is it 6 by 6?');
    await question.fill('  ');
    await press(ada, 'Ask');
    await ada.getByText('Write something first').waitFor();
    await api.api('POST', '/contests/cup/messages', { text: 'Still here' });
    await ada.getByText('Still here').waitFor();
    expect(await ada.getByText('Write something first').isVisible()).toBe(true);
  });
});
