import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { DOUBLES, makeProblem } from '../support/problems.ts';

const SHOWN_MS = 8000;

describe.skipIf(lacks('Chromium'))('a first contest', async () => {
  const site = await judgeForFile();
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  it('is set up by following the first steps, which go once it is played', async () => {
    const page = await visitor(browser, site.url);
    const nextStep = page.locator('#first-steps [aria-current=step]');
    await signIn(page, 'admin', ADMIN_PASSWORD);
    expect(await nextStep.innerText()).toContain('Try an example problem');
    await makeProblem(site, 'double', { solver: [DOUBLES, 'solve.js'] }, { a: '21' });
    await page.reload();
    await nextStep.getByRole('link', { name: 'Create a contest' }).click();
    await page.getByRole('link', { name: 'Classroom' }).click();
    await page.getByLabel('Name', { exact: true }).fill('Cup');
    await page.getByRole('checkbox', { name: 'double' }).check();
    await page.getByRole('button', { name: 'Create the contest' }).click();
    await page.waitForURL(/admin\/contests\/cup/);
    await page.goto('/admin');
    expect(await nextStep.innerText()).toContain('npm run lan');
    await page.getByRole('link', { name: 'Put the scoreboard on the projector' }).click();
    await page.getByText('Nobody is on the scoreboard yet').waitFor();

    await site.admin.api('PATCH', '/contests/cup', { entry: 'open', scoreboard: 'public', end: site.iso(120) });
    await (await site.admin.newContestant('first')).submit('cup/double', { a: '42' });
    await page.locator('#board-rows').getByText('first').waitFor();
    await page.goto('/admin');
    expect(await page.locator('#first-steps').count()).toBe(0);
    expect(page.faults).toEqual([]);
  });

  it.each([
    ['private', { scoreboard: 'staff' }],
    ['own-clocks', { durationMinutes: 30 }],
  ])('is not projected while contestants may not see its board: %s', async (slug, settings) => {
    await site.newContest(slug, ['triominos'], settings);
    const [board, projector] = await Promise.all(
      ['scoreboard', 'projector'].map((page) => site.admin.get(`/contests/${slug}/${page}`)),
    );
    expect([board.status, projector.status]).toEqual([200, 403]);
    expect(projector.text).toContain('only once contestants may see it');
  });

  it('is projected a screen at a time, with rows that move', async () => {
    const people = await Promise.all(Array.from({ length: 14 }, (_, index) => site.admin.newContestant(`c${index}`)));
    for (const person of people) await person.submit('cup/double', { a: '41' });
    const page = await visitor(browser, site.url, {
      viewport: { width: 1280, height: 720 },
      reducedMotion: 'no-preference',
    });
    await page.clock.install();
    await page.goto('/contests/cup/projector');
    await page.getByText('● Live').waitFor();
    expect(await page.getByRole('timer').last().innerText()).toMatch(/\d/);

    const hasMoved = page.waitForFunction(() =>
      document
        .querySelector('#board-rows')
        .getAnimations({ subtree: true })
        .some(({ effect }) => effect.getKeyframes()[0].transform),
    );
    await people[9].submit('cup/double', { a: '42' });
    await hasMoved;
    expect(await page.locator('#board-rows tr').allInnerTexts()).toSatisfy((rows) =>
      rows.slice(0, 2).join().includes('c9'),
    );

    const scrolled = () => page.locator('#board-frame').evaluate((frame) => frame.scrollTop);
    await page.clock.fastForward(SHOWN_MS);
    await expect.poll(scrolled).toBeGreaterThan(0);
    await expect.poll(() => page.clock.fastForward(SHOWN_MS).then(scrolled), { interval: 700 }).toBe(0);
    expect(page.faults).toEqual([]);
  });
});
