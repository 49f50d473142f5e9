import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { EXPLAINED, PDF, RIGHT } from '../support/explained-problem.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { importProblem } from '../support/problems.ts';

const AT = '/contests/cup/problems/twice';

describe.skipIf(lacks('Chromium'))('a problem’s page', async () => {
  const site = await judgeForFile();
  let browser;

  beforeAll(async () => {
    browser = await launchBrowser();
    await importProblem(site, 'twice', EXPLAINED);
    const withoutStatement = Object.entries(EXPLAINED).filter(([path]) => !path.startsWith('statement/'));
    await importProblem(site, 'printed', { ...Object.fromEntries(withoutStatement), 'problem.pdf': PDF });
    await site.newContest('cup', ['twice', 'printed'], { hints: true, editorials: 'once-solved' });
  });
  afterAll(() => browser.close());

  async function pupil(username, address, options) {
    const client = await site.admin.newContestant(username);
    const page = await visitor(browser, site.url, options);
    await signIn(page, username, PASSWORD);
    await page.goto(address);
    return { client, page };
  }

  it('gains hints and the editorial in place, and moves nothing that lies below them', async () => {
    const { client, page } = await pupil('ada', AT);
    await page.evaluate(() => {
      window.moved = [];
      const note = (changes) => window.moved.push(...changes.flatMap(({ removedNodes }) => [...removedNodes]));
      new MutationObserver(note).observe(document.getElementById('main'), { childList: true });
    });
    await page.context().setOffline(true);
    await page.getByRole('button', { name: 'Open hint 1 of 2' }).click();
    await page.getByText('The judge did not answer.').waitFor();
    await page.context().setOffline(false);
    await page.getByRole('button', { name: 'Open hint 1 of 2' }).dblclick();
    await page.locator('#hint-1:focus').waitFor();
    await page.getByRole('button', { name: 'Open hint 2 of 2' }).press('Enter');
    await page.locator('#hint-2:focus').waitFor();
    await client.submit('cup/twice', RIGHT);
    await page.getByText('Editorial: how to solve it').click();
    await page.locator('#editorial .tok-number').waitFor();
    await expect.poll(() => page.getByAltText('Proof').evaluate((image) => image.naturalWidth)).toBe(160);
    expect(await page.evaluate(() => window.moved.flatMap(({ id }) => id || []))).toEqual([]);
  });

  it('copies a sample exactly, where there is no clipboard API', async () => {
    const { page } = await pupil('bob', AT);
    expect(await page.evaluate(() => navigator.clipboard)).toBeUndefined();
    await page.getByRole('button', { name: 'Copy' }).first().click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    await page.goto('/contests/cup/messages');
    await page.locator('textarea').press('ControlOrMeta+V');
    expect(await page.locator('textarea').inputValue()).toBe(EXPLAINED['data/sample/one.in']);
  });

  it('opens a hint without JavaScript, in the language that was chosen, and offers no copying', async () => {
    const { page } = await pupil('cy', `${AT}?language=es`, { javaScriptEnabled: false });
    await page.getByRole('button', { name: 'Open hint 1 of 2' }).click();
    await page.getByText('Piensa en sumar.').waitFor();
    expect(await page.getByRole('button', { name: 'Copy' }).count()).toBe(0);
  });

  it('embeds a PDF statement, which no other site may do, and keeps its link', async () => {
    const { client, page } = await pupil('di', '/contests/cup/problems/printed');
    const address = await page.getByRole('link', { name: 'Open the statement (PDF)' }).getAttribute('href');
    expect(await page.locator('#statement object').getAttribute('data')).toContain(address);
    expect((await client.get(address)).headers.get('content-security-policy')).toContain("frame-ancestors 'self'");
    expect((await client.get('/contests/cup/problems/printed')).headers.get('content-security-policy')).toMatch(
      /object-src 'self'.*frame-src 'self'/,
    );
    const takesRoom = () => page.locator('#statement object').evaluate(({ clientHeight }) => clientHeight > 100);
    await expect.poll(takesRoom).toBe(await page.evaluate(() => navigator.pdfViewerEnabled));
    expect(page.faults).toEqual([]);
  });
});
