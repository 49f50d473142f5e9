import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { asFile, download, latestOf, launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { runCommand, serve } from '../support/command.ts';
import { scratchFolder, withLineFlipped } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { unzipped } from '../support/zip.ts';

const solved = async (problem, input) => (await runCommand(['solve', `problems/${problem}`], { input })).stdout;

describe.skipIf(lacks('Chromium', 'Redis'))('a new user, from an empty data folder, on real Redis', () => {
  let server;
  let browser;
  let ada;
  let admin;

  beforeAll(async () => {
    [server, browser] = await Promise.all([serve({ LINEJUDGE_DATA: scratchFolder() }), launchBrowser()]);
    await server.ready();
    ada = await visitor(browser, server.url);
    admin = await visitor(browser, server.url);
  });
  afterAll(() => Promise.all([browser.close(), server.pressCtrlC()]));

  it('registers and reads a statement with its figures', async () => {
    expect(server.output()).toMatch(/BullMQ on a private/);
    await ada.goto('/');
    await ada.getByRole('link', { name: 'Problems' }).click();
    await ada.getByRole('main').getByRole('link', { name: 'Register' }).click();
    await ada.getByLabel('Username').fill('ada');
    await ada.getByLabel('Name', { exact: true }).fill('Ada <b>L</b>');
    await ada.getByLabel('Password').fill('a long password');
    await ada.getByRole('button', { name: 'Register' }).click();
    await ada.getByRole('link', { name: 'The Great Sahara' }).click();
    await ada.waitForLoadState();
    const widths = await ada
      .locator('.statement img')
      .evaluateAll((images) => images.map((image) => image.naturalWidth > 0));
    expect(widths).toEqual([true, true]);
  });

  it('has right Sahara outputs accepted without a reload', async () => {
    await ada.evaluate(() => Object.assign(window, { neverReloaded: true }));
    const small = await download(ada, ada.getByRole('link', { name: 'small.in' }));
    await uploadInSlot(ada, 'small', await solved('sahara', small.bytes));
    await latestOf(ada, 'small').getByText('Accepted').waitFor();

    const inputs = await unzipped((await download(ada, ada.getByRole('link', { name: 'Download all inputs' }))).bytes);
    expect(Object.keys(inputs)).toEqual(['sample.in', 'small.in', 'tricky.in', 'large.in']);
    const files = ['large', 'tricky'].map(async (name) =>
      asFile(`${name}.out`, await solved('sahara', inputs[`${name}.in`])),
    );
    await ada.locator('#files').setInputFiles(await Promise.all(files));
    await ada.getByText('large.out → large').waitFor();
    await ada.getByRole('button', { name: 'Send these' }).click();
    await ada.getByRole('heading', { level: 1 }).getByText('Solved').waitFor();
    expect(await ada.evaluate(() => window.neverReloaded)).toBe(true);
  });

  it('has a wrong Triominos output rejected, and downloads what was sent', async () => {
    await ada.goto('/contests/practice/problems/triominos');
    const input = await download(ada, ada.getByRole('link', { name: 'small.in' }));
    const wrong = withLineFlipped(await solved('triominos', input.bytes), 3);
    await uploadInSlot(ada, 'small', wrong, 'prob6.out');
    await latestOf(ada, 'small').getByText('Wrong answer').waitFor();
    await ada.getByRole('link', { name: 'My submissions' }).click();
    await ada.getByRole('link', { name: 'No. 3' }).click();
    await ada.getByText('Line 3 of your output').waitFor();
    expect((await download(ada, ada.getByRole('link', { name: 'Download prob6.out' }))).bytes.toString()).toBe(wrong);
  });

  it('sees both on the scoreboard', async () => {
    await ada.getByRole('link', { name: 'Scoreboard' }).click();
    const cells = await ada.locator('tr.own').first().locator('> *').allInnerTexts();
    expect(cells.map((cell) => cell.replace(/\s+/g, ' '))).toEqual([
      '1',
      'Ada <b>L</b> ada',
      '1',
      expect.stringMatching(/^\d$/),
      '',
      expect.stringMatching(/^★ \d 1 try$/),
      '✗ 1 try',
    ]);
  });

  it("downloads and passes an admin's new test case, and keeps the solve meanwhile", async () => {
    await signIn(admin, 'admin', /password (\S+)/.exec(server.output())[1]);
    await admin.getByRole('link', { name: 'Problems', exact: true }).click();
    await admin.getByRole('link', { name: 'The Great Sahara' }).click();
    await admin.getByText('its solver is public').waitFor();
    await admin.getByLabel('Name').fill('extra');
    await admin.getByLabel('Input', { exact: true }).fill('17 30 1 7 48 54 28 11 22 24 42 44\n0');
    await admin.getByRole('button', { name: 'Add the test case' }).click();
    await admin.getByRole('heading', { level: 1 }).getByText('Ready').waitFor();
    await admin.locator('#state pre').getByText('1. TRAPPED').waitFor();

    await ada.goto('/contests/practice/problems/sahara');
    await ada.getByRole('heading', { level: 1 }).getByText('Solved').waitFor();
    const input = await download(ada, ada.getByRole('link', { name: 'extra.in' }));
    expect(input).toEqual({ name: 'extra.in', bytes: Buffer.from('17 30 1 7 48 54 28 11 22 24 42 44\n0\n') });
    await uploadInSlot(ada, 'extra', '1. TRAPPED\r\n');
    await latestOf(ada, 'extra').getByText('Accepted').waitFor();
  });

  it('met no console error and loaded nothing from another host', () => {
    expect([...ada.faults, ...admin.faults]).toEqual([]);
  });
});
