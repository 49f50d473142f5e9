import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';

describe.skipIf(lacks('Chromium'))('an open page, as time passes', async () => {
  const site = await judgeForFile();
  const { admin, iso } = site;
  let browser;
  let page;

  beforeAll(async () => {
    await admin.newContestant('ada');
    await makeProblem(site, 'one', {}, { a: { input: 'A'.repeat(200), answer: 'right\n'.repeat(50) } });
    browser = await launchBrowser();
    page = await visitor(browser, site.url);
    await page.clock.install();
    await signIn(page, 'ada', PASSWORD);
  });
  afterAll(() => browser.close());

  /** Less than the 45 s of silence after which a page connects again, and so would refresh anyway. */
  async function letPass(seconds) {
    site.advance(1000 * seconds);
    await page.clock.fastForward(1000 * seconds);
  }

  it('shows a locked problem once it opens', async () => {
    await site.newContest('staged', [{ slug: 'one', opensAt: iso(0.5) }]);
    await page.goto('/contests/staged/problems/one');
    await page.getByText('is not open yet').waitFor();
    await letPass(30);
    await page.getByText('Double it.').waitFor();
  });

  it('drops "Your clock is running" when the time is over, and opens the scoreboard', async () => {
    await site.newContest('clocks', ['one'], { durationMinutes: 1, end: iso(2) });
    await page.goto('/contests/clocks');
    await page.locator('#start-clock button').click();
    await page.getByText('Your clock is running.').waitFor();
    await letPass(30);
    await letPass(30);
    await page.getByText('Your time is over.').waitFor();
    await page.getByText('Your clock is running.').waitFor({ state: 'detached' });
    site.advance(MINUTE / 2);
    await page.goto('/contests/clocks/scoreboard');
    await letPass(30);
    await page.locator('#board-state').waitFor();
  });

  it('keeps a pasted text in its place when the time ends', async () => {
    await makeProblem(site, 'two', {}, { a: { input: 'A'.repeat(200), answer: 'right\n'.repeat(50) } });
    await site.newContest('pasting', ['two'], { end: iso(0.5) });
    await page.goto('/contests/pasting/problems/two');
    await page.locator('#paste-box summary').click();
    await page.locator('#paste').fill('unsent');
    await letPass(30);
    await page.locator('#drop-zone').waitFor({ state: 'detached' });
    const parts = () => page.locator('#outputs > *').evaluateAll((all) => all.map((one) => one.id || one.localName));
    const patched = await parts();
    expect(await page.locator('#paste').inputValue()).toBe('unsent');
    await page.reload();
    expect(patched).toEqual([...(await parts()), 'upload-many']);
  });

  it('offers a pasted text to copy when its problem closes, and puts it back when the problem opens again', async () => {
    await makeProblem(site, 'three', {}, { a: { input: 'A'.repeat(200), answer: 'right\n'.repeat(50) } });
    await site.newContest('closing', ['three'], { end: iso(0.5) });
    await site.newContest('next', ['three'], { start: iso(60), end: iso(120) });
    await page.goto('/contests/closing/problems/three');
    await page.locator('#paste-box summary').click();
    await page.locator('#paste').fill('two\nlines');
    await letPass(30);
    await page.locator('#outputs').waitFor({ state: 'detached' });
    expect(await page.getByLabel('What you typed').inputValue()).toBe('two\nlines');
    await admin.api('PATCH', '/contests/closing', { end: iso(30) });
    await page.evaluate(() => dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true })));
    await expect.poll(() => page.locator('#paste').inputValue()).toBe('two\nlines');
    expect(await page.getByLabel('What you typed').count()).toBe(0);
  });

  it('drops "Try again in" after the wait', async () => {
    await site.newContest('waits', ['one'], { wrongWaitSeconds: [30] });
    await page.goto('/contests/waits/problems/one');
    await uploadInSlot(page, 'a', 'wrong\n'.repeat(50));
    await page.locator('#pause').waitFor();
    await uploadInSlot(page, 'a', 'other\n'.repeat(50));
    await page.getByText('Try again in').waitFor();
    await letPass(30);
    await page.getByText('Try again in').waitFor({ state: 'detached' });
  });
});
