// Puppeteer drives these, since Playwright needs a Firefox of its own, and takes a frame's crash for the page's.
import { readFileSync } from 'node:fs';
import { launch } from 'puppeteer-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { installed, lacks } from '../support/needs.ts';

const site = await judgeForFile();
const FILLS_MEMORY = 'const all = [];\nfor (;;) all.push(new Array(1e6).fill(0.5));';

const FIREFOX = {
  browser: 'firefox',
  executablePath: installed.Firefox,
  extraPrefsFirefox: { 'network.dns.localDomains': 'judge.test', 'network.proxy.type': 0 },
};

const chromium = (...args) => ({
  executablePath: installed.Chromium,
  // Puppeteer's own settings would keep a sandboxed frame in its page's process.
  ignoreDefaultArgs: true,
  args: [
    'about:blank',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...[
      '--headless',
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP judge.test 127.0.0.1, MAP * ~NOTFOUND',
    ],
    '--js-flags=--max-old-space-size=200',
    ...args,
  ],
});

async function openEditor(options, username) {
  const browser = await launch({ timeout: 90_000, ...options });
  onTestFinished(() => browser.close());
  const [name, value] = (await site.admin.newContestant(username)).cookie.split('=');
  await browser.setCookie({ name, value, domain: 'judge.test', path: '/' });
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.goto(`${site.url.replace('127.0.0.1', 'judge.test')}/contests/practice/problems/sahara`);
  await page.waitForSelector('.cm-content');
  return page;
}

async function start(page, language, code, button = '#run-samples') {
  await page.select('#editor-language', language);
  await page.waitForSelector(`[data-hint-for=${language}]:not([hidden])`);
  await page.focus('.cm-content');
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await page.evaluate((text) => {
    const paste = Object.assign(new Event('paste', { bubbles: true }), { clipboardData: { getData: () => text } });
    document.activeElement.dispatchEvent(paste);
  }, code);
  await page.$eval(button, (one) => one.click());
}

const shown = (page) => page.$eval('#editor', ({ textContent }) => textContent);

async function run(page, ...what) {
  await start(page, ...what);
  await page.waitForSelector('#stop[aria-disabled=true]');
  return shown(page);
}

describe('the editor', () => {
  it.skipIf(lacks('Firefox'))('runs, explains and stops programs in Firefox', { timeout: 240_000 }, async () => {
    const page = await openEditor(FIREFOX, 'ada');
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await run(page, 'python', readFileSync(new URL('solutions/sahara.py', import.meta.url), 'utf8'), '#run-and-send');
    expect(await site.admin.scoreboard('practice')).toMatchObject([{ username: 'ada', solved: 1 }]);
    expect(await run(page, 'python', '\n1 / 0')).toMatch(/Go to line 2.*divided by zero/s);
    expect(await run(page, 'javascript', '\nlet a = ;\n')).toMatch(/Go to line 2.*missing bracket/s);
    expect(await run(page, 'javascript', '\n\ntotl += 1;\n')).toMatch(/Go to line 3.*Check its spelling/s);
    expect(await run(page, 'javascript', '(function f() { f(); })()')).toContain('called itself too many times');
    const asks = `const r = new XMLHttpRequest();\nr.open('GET', '${new URL(page.url()).origin}/healthz', false);\nr.send();`;
    expect(await run(page, 'javascript', asks)).toMatch(/Go to line 3.*NetworkError/s);
    await start(page, 'javascript', 'console.log(6 * 7);\nfor (;;);');
    await expect.poll(() => shown(page)).toContain('42');
    await page.$eval('#stop', (one) => one.click());
    await expect.poll(() => shown(page)).toContain('Stopped');
  });

  it.skipIf(lacks('Chromium'))('outlives a program that uses up its memory, as on a desktop', async () => {
    const page = await openEditor(chromium('--site-per-process'), 'bob');
    expect(await run(page, 'javascript', FILLS_MEMORY)).toContain('ran out of memory');
    expect(await run(page, 'javascript', 'console.log(6 * 7)')).toContain('42');
  });

  it.skipIf(lacks('Chromium'))('says what happened where that ends the page too, as on a phone', async () => {
    const page = await openEditor(chromium('--disable-site-isolation-trials'), 'cy');
    const crashed = new Promise((resolve) => page.once('error', resolve));
    await start(page, 'javascript', `for (const end = Date.now() + 1000; Date.now() < end; );\n${FILLS_MEMORY}`);
    await crashed;
    await page.reload();
    await page.waitForSelector('.cm-content');
    expect(await shown(page)).toMatch(/new Array.*closed this page while your program was running/s);
  });
});
