import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, iso } = site;

describe.skipIf(lacks('Chromium')).each([true, false])('an edit under a confirmation, with scripts: %s', (scripts) => {
  const slug = scripts ? 'with' : 'without';
  let browser;
  let page;
  const agree = () => page.locator('#confirm').getByRole('button').click();

  beforeAll(async () => {
    await admin.newContestant(slug);
    await site.newContest(slug, ['sahara'], { start: iso(-60), contestants: [slug] });
    browser = await launchBrowser();
    page = await visitor(browser, site.url, { javaScriptEnabled: scripts });
    await signIn(page, 'admin', ADMIN_PASSWORD);
  });
  afterAll(() => browser.close());

  it('is saved, where the effects stay the same', async () => {
    await page.goto(`/admin/contests/${slug}`);
    const name = page.locator('#settings [name=name]');
    const end = page.locator('#settings [name=end]');
    await end.fill(iso(-24 * 60).slice(0, 16));
    await page.locator('#settings [name=start]').fill(iso(-48 * 60).slice(0, 16));
    await page.getByRole('button', { name: 'Save the contest' }).click();
    await page.locator('#confirm').waitFor();
    await name.fill('Second thoughts');
    await agree();
    await page.getByText('The contest is saved').waitFor();
    expect((await admin.api('GET', `/contests/${slug}`)).body.name).toBe('Second thoughts');
    expect(await page.locator('.unsaved').count()).toBe(0);
  });

  it('is asked about again where they differ, also after the page has refreshed itself', async () => {
    await admin.api('POST', `/contests/${slug}/messages`, { text: 'Room 1' });
    await page.goto(`/admin/contests/${slug}/messages`);
    const form = page.locator('form', { has: page.getByRole('button', { name: 'Correct it…', includeHidden: true }) });
    await page.locator('details', { has: form }).first().locator('summary').click();
    const text = form.first().locator('textarea');
    await text.fill('Room 2');
    await form.first().getByRole('button', { name: 'Correct it…' }).click();
    await page.locator('#confirm').getByText('Room 2').waitFor();
    await text.fill('Room 3');
    if (scripts)
      await page.evaluate(async () => {
        dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
        await new Promise((resolve) => document.addEventListener('refreshed', resolve));
      });
    await agree();
    await page.locator('#confirm').getByText('Room 3').waitFor();
    await agree();
    await page.locator('#confirm').waitFor({ state: 'detached' });
    expect((await admin.api('GET', `/contests/${slug}/messages`)).text).toContain('Room 3');
  });

  it('acts on the boxes that are ticked, by the button that was pressed, and never on Enter', async () => {
    const tests = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, { input: name, answer: '1' }]));
    await makeProblem(site, slug, {}, tests);
    const box = (name) => page.locator(`[name=tests][value=${name}]`);
    const askToRemove = async (name) => {
      await page.goto(`/admin/problems/${slug}`);
      await box(name).check();
      await page.getByRole('button', { name: 'Remove them' }).click();
      await page.locator('#confirm').waitFor();
    };
    await askToRemove('c');
    await page.locator('#test-cases [name=points]').fill('3');
    await page.locator('#test-cases [name=points]').press('Enter');
    await page.locator('#confirm').waitFor({ state: 'detached' });
    await askToRemove('a');
    await box('a').uncheck();
    await box('b').check();
    await agree();
    await page.locator('#confirm').waitFor({ state: 'detached' });
    await expect.poll(async () => Object.keys(await admin.tests(slug))).toEqual(['a', 'c']);
  });
});
