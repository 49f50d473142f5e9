import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';

const site = await judgeForFile();
const { admin } = site;

describe.skipIf(lacks('Chromium'))('erasing, without JavaScript', () => {
  it('lets the admin cancel, and then blank or keep each mention', async () => {
    await site.newContest('cup', []);
    const bo = await admin.newContestant('bo');
    await admin.newContestant('s1', { name: 'Novak, Marta' });
    const texts = ['Marta Novak has lost her <b>pen</b>.', 'Thanks, Marta, and thanks to Novak Djokovic.'];
    for (const text of texts) await admin.api('POST', '/contests/cup/messages', { text });
    const messages = async () => (await bo.api('GET', '/contests/cup/messages')).body.messages.map(({ text }) => text);

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await visitor(browser, site.url, { javaScriptEnabled: false });
    const shoot = (name) =>
      process.env.SCREENSHOTS &&
      page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
    const press = (name) => page.getByRole('button', { name }).click();
    const startErasing = async () => {
      await page.getByText('Erase', { exact: true }).click();
      await press('Erase the account…');
    };
    await signIn(page, 'admin', ADMIN_PASSWORD);
    await page.goto('/admin/accounts/s1');
    await startErasing();
    await page.getByRole('link', { name: 'all ticked' }).click();
    expect(await page.locator('input:checked').count()).toBe(3);
    await page.getByRole('link', { name: 'Cancel' }).click();
    expect(await messages()).toEqual(texts.toReversed());

    await startErasing();
    await shoot('erase-account');
    await page.getByRole('checkbox').nth(1).check();
    await press('Erase the account for good');
    expect(await page.locator('#confirm').innerText()).toContain('1 mention of a whole name would stay');
    await shoot('erase-account-confirm');
    await page.getByLabel('has lost her <b>pen</b>').check();
    await press('Erase the account for good');
    await page.getByText('The account is erased. Mentions: 2 blanked, 1 kept.').waitFor();
    expect(await messages()).toEqual([
      'Thanks, [erased], and thanks to Novak Djokovic.',
      '[erased] has lost her <b>pen</b>.',
    ]);
    await page.goto('/admin/audit-log');
    await shoot('audit-log-after-erasing');
    expect(await page.locator('table').innerText()).not.toContain('Marta');
  });
});
