import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, PASSWORD } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { importSums, saveCode, sendSum, sumOf } from '../support/lesson.ts';
import { lacks } from '../support/needs.ts';
import { guess } from '../support/puzzles.ts';

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
const LOOKS = [
  ['phone', { width: 360, height: 740 }, 'dark'],
  ['desktop', { width: 1200, height: 800 }, 'light'],
];

async function expectSound(page, name) {
  for (const [look, size, colorScheme] of LOOKS) {
    await Promise.all([page.setViewportSize(size), page.emulateMedia({ colorScheme })]);
    const faults = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag22aa'], preload: false });
      return { wide: document.documentElement.scrollWidth > innerWidth, axe: violations.map(({ id }) => id) };
    });
    const { SCREENSHOTS } = process.env;
    if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${look}-${name}.png`), fullPage: true });
    expect(faults).toEqual({ wide: false, axe: [] });
  }
}

describe.skipIf(lacks('Chromium'))('a lesson with a puzzle', async () => {
  const site = await judgeForFile();
  const names = { ada: 'Ada Okafor', bo: 'Bo Lindqvist', cy: 'ليلى حسن', di: 'Di Chen', ed: 'Ed', flo: 'Flo' };
  const [ada, bo, cy, di, ed] = await Promise.all(
    Object.entries(names).map(([username, name]) => site.admin.newContestant(username, { name })),
  );
  let browser;
  let teacher;
  let pupil;

  beforeAll(async () => {
    browser = await launchBrowser();
    [teacher, pupil] = await Promise.all([visitor(browser, site.url), visitor(browser, site.url)]);
    await Promise.all([signIn(teacher, 'admin', ADMIN_PASSWORD), signIn(pupil, 'flo', PASSWORD), importSums(site)]);
    for (const page of [teacher, pupil]) await page.addInitScript({ path: AXE });
  });
  afterAll(() => browser.close());

  it('has a puzzle made in one form, answered, and given a further answer', async () => {
    await teacher.goto('/admin/problems');
    await teacher.getByRole('link', { name: 'New puzzle' }).click();
    await teacher.getByLabel('Title').fill('Keys');
    await teacher.getByLabel('Statement', { exact: true }).fill('What has keys, but opens no lock?');
    await teacher.getByLabel('Accepted answers').fill(' ');
    await teacher.getByRole('button', { name: 'Create the puzzle' }).click();
    await teacher.getByText('Give at least one accepted answer.').first().waitFor();
    await expectSound(teacher, 'new-puzzle');
    await teacher.getByLabel('Accepted answers').fill('piano\na piano');
    await teacher.getByRole('button', { name: 'Create the puzzle' }).click();
    await teacher.getByRole('button', { name: 'Save the answers' }).waitFor();
    await site.admin.tests('keys');
    const settings = { contestants: Object.keys(names), personalInputs: true, editor: true, staffSeeCode: true };
    await site.newContest('lesson', ['sums', 'keys', 'sahara'], settings);

    await pupil.goto('/contests/lesson/problems/keys');
    for (const [index, text] of ['a map', 'Keyboard'].entries()) {
      await pupil.getByLabel('Your answer').fill(text);
      await pupil.keyboard.press('Enter');
      await pupil.locator('#guesses .wrong-answer').nth(index).waitFor();
    }
    await expectSound(pupil, 'puzzle');

    await teacher.reload();
    await expectSound(teacher, 'puzzle-answers');
    await teacher.getByLabel('Accepted answers').fill('piano\na piano\nkeyboard');
    await teacher.getByRole('button', { name: 'Save the answers' }).click();
    await teacher.getByRole('button', { name: /^Apply/ }).waitFor();
    await expectSound(teacher, 'puzzle-draft');
    await teacher.getByRole('button', { name: /^Apply/ }).click();
    await pupil.locator('#guesses .accepted').waitFor();
    await pupil.locator('#guesses a').first().click();
    await pupil.locator('#output-answer').waitFor();
    await expectSound(pupil, 'guess');
    await pupil.goto('/language?code=ar&next=/contests/lesson/problems/keys');
    await expectSound(pupil, 'puzzle-ar');
    expect(pupil.faults).toEqual([]);
  });

  it('shows the class as it works, without a reload', async () => {
    await teacher.goto('/admin/contests/lesson');
    await teacher.getByRole('link', { name: 'Class', exact: true }).click();
    await teacher.getByText('0 need help').waitFor();
    saveCode(site, 'lesson', 'ed', 'sums');
    await teacher.getByRole('link', { name: 'Code' }).waitFor();
    site.advance(11 * MINUTE);
    for (const who of [ada, bo, cy]) await sendSum(who, 'lesson/sums', (numbers) => sumOf(numbers.slice(0, -1)));
    for (const wrong of [0, 1]) await sendSum(cy, 'lesson/sums', (numbers) => `${wrong} ${sumOf(numbers)}`);
    await sendSum(di, 'lesson/sums', sumOf);
    await guess(di, 'lesson/keys', 'a monkey');
    await teacher.getByText('2 need help').waitFor();
    await teacher.getByText('Same as the wrong solver “skips-the-last”').waitFor();
    await teacher.getByText('a monkey').waitFor();
    await expectSound(teacher, 'class');
    await sendSum(ed, 'lesson/sums', sumOf);
    await teacher.getByText('1 needs help').waitFor();
    await teacher.locator('.class-grid').getByRole('link', { name: 'Wrong output' }).first().click();
    await teacher.locator('#output-own .difference').waitFor();
  });
});
