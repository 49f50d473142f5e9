import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { asFile, launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile();

describe.skipIf(lacks('Chromium'))('a zip of test cases in the browser', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  it.each([true, false])('is cancelled, sent again, corrected and added, with scripts: %s', async (hasScripts) => {
    const slug = `zip-${hasScripts}`;
    await makeProblem(site, slug, {});
    const page = await visitor(browser, site.url, { javaScriptEnabled: hasScripts });
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const files = { 'in1.txt': '3 5', 'out1.txt': '8', 'q2.txt': '1 1', 'r2.txt': '2', 'statement.pdf': '%PDF-1.4' };
    const sendZip = async () => {
      await page.getByText('Many from a zip').click();
      expect(await page.locator('.way[open]').count()).toBe(1);
      await page.getByLabel('Zip of test cases').setInputFiles(asFile('tests.zip', await zipOf(files)));
      await press('Read the zip');
      await page.getByText('2 files must be settled').waitFor();
    };
    await signIn(page, 'admin', ADMIN_PASSWORD);
    await page.goto(`/admin/problems/${slug}`);
    await sendZip();
    await press('Cancel');
    await page.getByText('Cancelled. Nothing was added.').waitFor();

    await sendZip();
    await page.getByText('Many files at once').click();
    await page.getByLabel('Files named like').fill('q*.txt');
    await page.getByLabel('With answers named like').fill('r*.txt');
    await page.getByLabel('With answers named like').press('Enter');
    await page.getByText('2 files corrected').waitFor();
    await page.getByLabel('Read in1.txt as').selectOption('Sample input');
    await press('Add 2 test cases');
    await page.getByText('1 file corrected').waitFor();
    await press('Add 2 test cases');
    await page.getByText('Added 2 test cases, with 1 sample').waitFor();
    expect([await site.admin.answers(slug), page.faults]).toEqual([{ q2: '2\n' }, []]);
  });
});
