import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, visitor } from '../support/browser.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';

/** Runs in the page: each place where a text shows, with its characters in their order from the left. */
function asDrawn(text) {
  const places = [];
  const nodes = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  for (let node = nodes.nextNode(); node; node = nodes.nextNode()) {
    const start = node.data.indexOf(text);
    if (start < 0 || !node.parentElement.checkVisibility()) continue;
    const boxes = [...text].map((character, index) => {
      const range = new Range();
      range.setStart(node, start + index);
      range.setEnd(node, start + index + 1);
      return { character, left: range.getBoundingClientRect().left };
    });
    places.push(boxes.sort((a, b) => a.left - b.left).map(({ character }) => character));
  }
  return [...new Set(places.map((characters) => characters.join('')))];
}

describe.skipIf(lacks('Chromium'))('on an Arabic page', async () => {
  const site = await judgeForFile();
  let browser;
  let page;
  let ada;

  beforeAll(async () => {
    const statement = '$n$ هو عدد الأسطر، حيث $a-b=-3$. اطبع `-1` إذا لم تجد حلا.';
    await makeProblem(site, 'typed', { statement }, { '01-a': { input: '1', answer: '3 5' } });
    await site.newContest('cup', ['typed'], { rule: 'points', feedback: 'diff' });
    ada = await site.admin.newContestant('ada');
    browser = await launchBrowser();
    page = await visitor(browser, site.url, { locale: 'ar' });
    const [name, value] = ada.cookie.split('=');
    await page.context().addCookies([{ name, value, domain: 'judge.test', path: '/' }]);
  });
  afterAll(() => browser.close());

  it('what is typed or pasted runs left to right, and a statement that starts with a formula right to left', async () => {
    await page.goto('/contests/cup/problems/typed');
    const directionOf = (selector) => page.locator(selector).evaluate((one) => getComputedStyle(one).direction);
    const directions = await Promise.all(['#paste', '.typed-answer input', '#statement p'].map(directionOf));
    expect(directions).toEqual(['ltr', 'ltr', 'rtl']);
  });

  it('the names of test cases and files keep their order', async () => {
    const { id } = await ada.submit('cup/typed', { '01-a': '-7 2' });
    const pages = ['problems/typed', 'submissions', 'scoreboard/typed'].map((path) => `/contests/cup/${path}`);
    for (const path of [...pages, `/submissions/${id}`]) {
      await page.goto(path);
      expect([path, await page.evaluate(asDrawn, '01-a')]).toEqual([path, ['01-a']]);
    }
  });

  it('data that a message quotes keeps its order', async () => {
    await site.admin.newContestant('02-b');
    const guest = await visitor(browser, site.url, { locale: 'ar' });
    await guest.goto('/register');
    for (const [name, value] of Object.entries({ username: '02-b', name: 'N', password: 'long enough' }))
      await guest.locator(`main [name=${name}]`).fill(value);
    await guest.locator('main button').click();
    await guest.locator('.error').waitFor();
    expect(await guest.evaluate(asDrawn, '02-b')).toEqual(['02-b']);
  });
});
