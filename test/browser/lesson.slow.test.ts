import { join } from 'node:path';
import { encode } from 'uqr';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';

const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true };
const { SCREENSHOTS } = process.env;
const look = (page, name) => SCREENSHOTS && page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });

describe.skipIf(lacks('Chromium'))('a first lesson', async () => {
  const site = await judgeForFile();
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  /** A teacher who has just signed in. The page itself counts the clicks from then on. */
  async function teacher() {
    const page = await visitor(browser, site.url, { timezoneId: 'Europe/Madrid' });
    await signIn(page, 'admin', ADMIN_PASSWORD);
    page.clicks = 0;
    await page.exposeFunction('countClick', () => page.clicks++);
    await page.addInitScript(() => addEventListener('pointerdown', () => window.countClick(), true));
    await page.reload();
    return page;
  }

  it('runs two clicks after the first sign-in, and a pupil on a tablet joins it in Spanish with one form', async () => {
    const page = await teacher();
    await look(page, 'overview');
    await page.getByRole('link', { name: 'First programs' }).click();
    await look(page, 'new-lesson');
    await page.getByRole('button', { name: 'Start the lesson' }).click();
    const address = await page.locator('#join-address').innerText();
    const code = await page.locator('#join-code').innerText();
    expect(page.clicks).toBe(2);
    const scanned = `${address}?code=${code}`;
    const drawn = await page.locator('.joining svg').evaluate((svg) => {
      const size = svg.viewBox.baseVal.width;
      const isDark = (x, y) => svg.querySelector('path').isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
      return Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => isDark(x, y)));
    });
    expect(drawn).toEqual(encode(scanned, { ecc: 'M', border: 4 }).data);

    const pupil = await visitor(browser, site.url, { ...TABLET, locale: 'es' });
    await pupil.goto(scanned);
    await pupil.getByLabel('Tu nombre').fill('Begoña Núñez');
    await pupil.getByLabel('Contraseña').fill('mi tortuga');
    await look(pupil, 'join');
    await pupil.getByRole('button', { name: 'Unirse', exact: true }).tap();
    await pupil.waitForURL(/contests\/lesson-/);
    expect(await pupil.locator('.problem-list a').count()).toBe(3);
    await look(pupil, 'joined');
    await page.getByText('Joined: 1').waitFor();
    await look(page, 'screen');

    const slug = pupil.url().split('/').at(-1);
    expect((await site.admin.api('GET', `/contests/${slug}`)).body).toMatchObject({
      editor: true,
      personalInputs: true,
      timeZone: 'Europe/Madrid',
    });
    await pupil.goto('/');
    await pupil.getByRole('link', { name: 'Práctica' }).waitFor();
    expect([...page.faults, ...pupil.faults]).toEqual([]);
  });

  it('with picked problems and pasted names is running, with its slips shown, within ten clicks', async () => {
    const page = await teacher();
    await page.getByRole('link', { name: 'Pick your own problems' }).click();
    await page.getByRole('checkbox', { name: 'Pigeon Post' }).check();
    await page.getByText('Level 2').click();
    await page.getByRole('checkbox', { name: 'Mirror Beads' }).check();
    await page.getByLabel('Pupils’ names').click();
    await page.keyboard.insertText('Ola Nowak\n王小明\nمريم علي\n');
    await look(page, 'picked');
    await page.getByRole('button', { name: 'Start the lesson' }).click();
    await page.getByRole('link', { name: 'Print the slips' }).click();
    await page.getByText('王小明').waitFor();
    expect(page.clicks).toBe(7);
    await look(page, 'slips');
    expect(page.faults).toEqual([]);
  });

  it('a contest’s form finds problems among 1,000, and keeps what is typed and ticked', async () => {
    site.app.db.run(
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
        INSERT INTO problems (slug, title, example, statement, origin, revision_id, level, topics)
        SELECT 'p' || i, 'Élan ' || i, 0, statement, origin, revision_id, 1 + i % 4, json_array('topic ' || (i % 25))
        FROM n, problems WHERE slug = 'vans'`,
    );
    const page = await teacher();
    await page.goto('/admin/new-contest?format=classroom');
    const rows = page.locator('.problem-row');
    expect(await rows.count()).toBe(50);
    await page.getByLabel('Name', { exact: true }).fill('Cup');
    await page.getByLabel('Find by title').fill('sahara');
    await page.getByRole('checkbox', { name: 'The Great Sahara' }).check();
    await page.getByLabel('Label of The Great Sahara').fill('?');
    await page.getByLabel('Find by title').fill('elan');
    await page.getByLabel('Find by title').press('Enter');
    await page.getByLabel('Level', { exact: true }).selectOption('2');
    await page.getByLabel('Topic', { exact: true }).selectOption('topic 1');
    await expect.poll(() => rows.count()).toBe(11);
    await page.getByRole('checkbox', { name: 'Élan 1', exact: true }).check();
    await look(page, 'finder');

    await page.getByRole('button', { name: 'Create the contest' }).click();
    await page.getByText('Use 1 to 4 letters or digits.').first().waitFor();
    expect(await page.locator('.problem-choice :checked').count()).toBe(2);
    await page.getByLabel('Label of The Great Sahara').fill('A');
    await page.getByRole('button', { name: 'Create the contest' }).click();
    await page.waitForURL(/contests\/cup/);
    const { problems } = (await site.admin.api('GET', '/contests/cup')).body;
    expect(problems.map(({ slug }) => slug)).toEqual(['sahara', 'p1']);
    expect(await page.getByText('solver is public').count()).toBe(0);
  });
});
