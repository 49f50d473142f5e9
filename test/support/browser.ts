import { chromium } from 'playwright-core';
import { installed } from './needs.ts';

/** A name that is not localhost, so that pages get none of the trust that browsers give it: as on a classroom network. */
const HOST = 'judge.test';

export function launchBrowser() {
  const args = [
    '--disable-quic',
    '--disable-gpu',
    '--disable-software-rasterizer',
    `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
  ];
  return chromium.launch({ executablePath: installed.Chromium, args });
}

/** A fresh visitor. `page.faults` gathers console errors, script errors and requests to other hosts. */
export async function visitor(browser, url, options = {}) {
  const context = await browser.newContext({ baseURL: url.replace('127.0.0.1', HOST), ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  page.faults = [];
  page.on('console', (message) => message.type() === 'error' && page.faults.push(message.text()));
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('request', (request) => new URL(request.url()).hostname !== HOST && page.faults.push(request.url()));
  return page;
}

export async function signIn(page, username, password) {
  await page.goto('/sign-in');
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'Sign out' }).waitFor();
}

export async function download(page, link) {
  const [file] = await Promise.all([page.waitForEvent('download'), link.click()]);
  return { name: file.suggestedFilename(), bytes: Buffer.concat(await (await file.createReadStream()).toArray()) };
}

export const asFile = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

export async function uploadInSlot(page, test, content, name = 'output.txt') {
  await page.getByLabel(`Output for ${test}`, { exact: true }).setInputFiles(asFile(name, content));
  await page.getByRole('button', { name: `Send the output for ${test}` }).click();
}

export const latestOf = (page, test) => page.locator(`#test-${test} [data-label=Latest]`);
