import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { asFile, latestOf, launchBrowser, uploadInSlot, visitor } from '../support/browser.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { importProblem } from '../support/problems.ts';
import { escapedWords, PSEUDO } from '../support/pseudo-language.ts';

describe.skipIf(lacks('Chromium'))('languages', async () => {
  const site = await judgeForFile();
  const { admin } = site;
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
    await importProblem(site, 'p', {
      'problem.yaml': 'problem_format_version: 2025-09\nname: {en: P, it: P}\n',
      'statement/problem.en.md': 'Say one.',
      'statement/problem.it.md': 'Di uno.',
      'data/secret/a.in': 'A B\n',
      'data/secret/a.ans': '1\n2\n',
    });
    await site.newContest('cup', ['p'], { name: 'C', feedback: 'line' });
  });
  afterAll(() => browser.close());

  async function register(page, username) {
    await page.goto('/register');
    for (const [name, value] of Object.entries({ username, name: 'N', password: 'long enough' }))
      await page.locator(`main [name=${name}]`).fill(value);
    await page.locator('main button').click();
  }

  it('nothing escapes the catalogue in refusals, previews, verdicts and live notices', async () => {
    const page = await visitor(browser, site.url, { locale: PSEUDO.code });
    const escaped = () => escapedWords(page, /\.(out|in|txt)\b/g);
    await register(page, 'a b');
    await page.locator('.error').waitFor();
    expect(await escaped()).toEqual([]);
    await register(page, 'k');
    await page.waitForURL('/');
    await page.goto('/contests/cup/problems/p');
    const send = async (file, awaited) => {
      await page.locator('#upload-a [type=file]').setInputFiles(file);
      await page.locator('#upload-a button').click();
      await page.getByText(awaited).first().waitFor();
      expect(await escaped()).toEqual([]);
    };
    await send(asFile('a.out', '{\\rtf1 x}'), 'rich text');
    await send(asFile('a.out', '1\n3\n'), 'first difference');
    await page.locator('#files').setInputFiles(asFile('a.out', ''));
    await page.getByText('Did your program run?').waitFor();
    const faceOf = (form) =>
      page.locator(`${form} .file-face`).evaluate(({ dataset }) => [dataset.button, dataset.chosen]);
    expect(await faceOf('#drop-zone')).toEqual(['⟦Choose files⟧', 'a.out']);
    expect(await faceOf('#upload-a')).toEqual(['⟦Choose a file⟧', undefined]);
    await admin.api('PUT', '/contests/cup/contestants/k', { extraMinutes: 5 });
    await page.getByText('of extra time').waitFor();
    expect(await escaped()).toEqual([]);
    await page.goto('/contests/cup/scoreboard');
    await page.getByText('● Live').waitFor();
    expect(await escaped()).toEqual([]);
    await page.evaluate(() => document.querySelector('main').append('Stray words'));
    expect(await escaped()).toEqual(['Stray', 'words']);
  });

  it("the browser's language holds until one is picked, and picks the statement too", async () => {
    const page = await visitor(browser, site.url, { locale: 'it-CH' });
    const shown = async () => [
      await page.locator('html').getAttribute('lang'),
      await page.locator('#statement p').first().innerText(),
    ];
    await register(page, 'i');
    await page.waitForURL('/');
    await page.goto('/contests/cup/problems/p');
    expect(await shown()).toEqual(['it', 'Di uno.']);
    await page.locator('#language').selectOption('en');
    await page.locator('footer button').click();
    await page.getByRole('heading', { name: 'Test cases' }).waitFor();
    expect(await shown()).toEqual(['en', 'Say one.']);
    await uploadInSlot(page, 'a', '1\n2\n');
    await latestOf(page, 'a').getByText('Accepted').waitFor();
    await page.goto('/language?code=ar&next=//elsewhere.example');
    expect([new URL(page.url()).pathname, await page.locator('html').getAttribute('dir')]).toEqual(['/', 'rtl']);
  });

  it("an API's message follows Accept-Language, and its code does not", async () => {
    const body = multipart({ a: 'x' });
    const refusalIn = async (language) => {
      const headers = { 'accept-language': language, authorization: `Bearer ${admin.token}` };
      const reply = await fetch(`${site.url}/api/v1/contests/cup/problems/none/submissions`, {
        method: 'POST',
        headers,
        body,
      });
      return (await reply.json()).error;
    };
    const english = await refusalIn('*');
    const german = await refusalIn('sv, de;q=0.8');
    expect([german.code, german.message === english.message]).toEqual([english.code, false]);
  });

  it.each([
    ['ΟΔΥΣ', 'Οδυσσέας'],
    ['STRASSE', 'Straße'],
    ['IŞIK', 'Işık'],
    ['пётр', 'ПЁТР'],
  ])('a search for %s finds %s', async (search, name) => {
    const username = `u${name.codePointAt(0)}`;
    await admin.api('POST', '/users', { username, name, password: 'long enough' });
    await admin.api('PUT', `/contests/cup/contestants/${username}`, {});
    for (const path of ['/contests/cup/scoreboard', '/admin/accounts'])
      expect((await admin.get(`${path}?search=${encodeURIComponent(search)}`)).text).toContain(`<bdi>${name}</bdi>`);
  });
});
