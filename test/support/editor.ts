import { afterAll } from 'vitest';
import { launchBrowser, visitor } from './browser.ts';

/** One browser for a whole test file. */
export async function browserForFile() {
  const browser = await launchBrowser();
  afterAll(() => browser.close());
  return browser;
}

/** A page that is signed in as `client` is, and has the editor at `path` open. */
export async function inEditor(browser, client, path, options = {}) {
  const page = await visitor(browser, client.url, options);
  const [name, value] = client.cookie.split('=');
  await page.context().addCookies([{ name, value, domain: 'judge.test', path: '/' }]);
  await page.goto(path);
  await codeBox(page).waitFor();
  return page;
}

export const codeBox = (page) => page.locator('#editor .cm-content');

export const codeIn = async (page) => (await page.locator('#editor .cm-line').allTextContents()).join('\n');

export async function typeCode(page, code, language) {
  if (language) {
    await page.locator('#editor-language').selectOption(language);
    await page.locator(`[data-hint-for=${language}]`).waitFor();
  }
  await codeBox(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
}

export const untilIdle = (page) => page.locator('#stop[aria-disabled=true]').waitFor();

/** Presses a button of the editor, and returns the line of status once its work is over. */
export async function press(page, id) {
  await page.locator(`#${id}`).click();
  await untilIdle(page);
  return page.locator('#run-status').innerText();
}

export const cardOf = (page, name) =>
  page.locator('.run').filter({ has: page.locator(`summary bdi:text-is("${name}")`) });

export async function startOnOwnInput(page, code, input = '') {
  await typeCode(page, code);
  await page.locator('#own').evaluate((fold) => fold.toggleAttribute('open', true));
  await page.locator('#own-input').fill(input);
  await page.locator('#run-own').click();
}

/** What the card of a run on an input of one's own says. */
export async function runOnOwnInput(page, code, input = '') {
  await startOnOwnInput(page, code, input);
  await untilIdle(page);
  const [output, errors] = await page.locator('.run .stream pre').allTextContents();
  return { output, errors, note: (await page.locator('.run-notes').allInnerTexts()).join() };
}
