import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { asFile, latestOf, launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { zipOf } from '../support/zip.ts';

describe.skipIf(lacks('Chromium'))('the upload page', async () => {
  const { url, admin } = await judgeForFile();
  const answers = await admin.answers('sahara');
  let browser;
  let page;

  beforeAll(async () => {
    await admin.newContestant('ada');
    browser = await launchBrowser();
    page = await visitor(browser, url);
    await signIn(page, 'ada', PASSWORD);
    await page.goto('/contests/practice/problems/sahara');
  });
  afterAll(() => browser.close());

  it("warns when a file's name points to another test case", async () => {
    await page.getByLabel('Output for large', { exact: true }).setInputFiles(asFile('tricky.out', 'x'));
    expect(await page.locator('#test-large .warning').innerText()).toMatch(
      /for tricky, but you are sending it for large/,
    );
  });

  it("shows the match of a zip's files before sending, and holds back an ambiguous one", async () => {
    const zip = await zipOf({ 'a/small.out': '1', 'b/small.out': '2', '__MACOSX/._small.out': '3' });
    await page.locator('#files').setInputFiles(asFile('all.zip', zip));
    await page.getByText('a/small.out and b/small.out are both for small').waitFor();
    expect(await page.getByRole('button', { name: 'Send these' }).isDisabled()).toBe(true);
  });

  it('takes dropped files, showing progress, and keeps a file chosen elsewhere', async () => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'Small (1).txt'));
      return transfer;
    }, answers.small);
    await page.dispatchEvent('#drop-zone', 'drop', { dataTransfer });
    await page.getByText('Small (1).txt → small').waitFor();
    await page.route(
      '**/submissions?*',
      (route) =>
        page
          .locator('#outputs progress')
          .waitFor()
          .then(() => route.continue()),
      { times: 1 },
    );
    await page.getByRole('button', { name: 'Send these' }).click();
    await latestOf(page, 'small').getByText('Accepted').waitFor();
    expect(await page.getByLabel('Output for large', { exact: true }).inputValue()).toMatch(/tricky\.out$/);
  });

  it('takes pasted text, and names a cause of form', async () => {
    await page.getByText('Paste an output instead').click();
    await page.getByLabel('Test case', { exact: true }).selectOption('tricky');
    await page.getByLabel('Output', { exact: true }).fill(answers.tricky.toLowerCase());
    await page.getByRole('button', { name: 'Send the text' }).click();
    await latestOf(page, 'tricky').getByText('Presentation error').waitFor();
    expect(await latestOf(page, 'tricky').innerText()).toMatch(/letter case/i);
  });

  it("shows a refusal beside the file's slot", async () => {
    await uploadInSlot(page, 'sample', '{\\rtf1\\ansi x}', 'notes.rtf');
    expect(await page.locator('#test-sample .error').innerText()).toMatch(/notes\.rtf is rich text/);
  });
});
