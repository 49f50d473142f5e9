import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ASSET_FOLDER } from '../../server/web/http/assets.ts';
import { asFile, latestOf, launchBrowser, signIn, visitor } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { zipOf } from '../support/zip.ts';

/** What a script might well use, and Safari 15.4 lacks. */
const LACKING = `AbortSignal.timeout AbortSignal.any Array.fromAsync Array.prototype.toReversed Array.prototype.toSorted
  Array.prototype.toSpliced Array.prototype.with CompressionStream DecompressionStream Element.prototype.checkVisibility
  HTMLFormElement.prototype.requestSubmit Intl.DurationFormat Iterator Map.groupBy Object.groupBy Promise.try
  Promise.withResolvers ReadableStream.prototype.values RegExp.escape Set.prototype.difference
  Set.prototype.intersection Set.prototype.union String.prototype.toWellFormed URL.canParse URL.parse
  URLSearchParams.prototype.size requestIdleCallback`.split(/\s+/);

function remove(paths) {
  for (const path of paths) {
    const names = path.split('.');
    const last = names.pop();
    delete names.reduce((owner, name) => owner[name], globalThis)[last];
  }
}

describe('Safari 15.4', async () => {
  const { url, admin } = await judgeForFile();

  it('is sent no pattern that looks behind, which would stop the whole script', () => {
    const scripts = readdirSync(ASSET_FOLDER).filter((name) => name.endsWith('.js'));
    expect(scripts).toContain('upload.js');
    expect(scripts.filter((name) => /\(\?<[=!]/.test(readFileSync(join(ASSET_FOLDER, name), 'utf8')))).toEqual([]);
  });

  it.skipIf(lacks('Chromium'))('previews a zip, and shows its verdict and rank without a reload', async () => {
    await admin.newContestant('ada');
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await visitor(browser, url);
    const board = await visitor(browser, url);
    for (const one of [page, board]) {
      one.setDefaultTimeout(20_000);
      await one.addInitScript(remove, LACKING);
    }
    await signIn(page, 'ada', PASSWORD);
    await board.goto('/contests/practice/scoreboard');
    await page.goto('/contests/practice/problems/sahara');
    expect(await page.evaluate(() => AbortSignal.timeout)).toBeUndefined();
    const { small } = await admin.answers('sahara');
    const form = page.locator('form:has([name=files])');
    await form
      .locator('[type=file]')
      .first()
      .setInputFiles(asFile('all.zip', await zipOf({ 'small_out.txt': small })));
    await form.getByText('small_out.txt').waitFor();
    await form.getByRole('button', { name: 'Send' }).click();
    await latestOf(page, 'small').getByText('Accepted').waitFor();
    await board.getByText('ada').first().waitFor();
    expect([...page.faults, ...board.faults]).toEqual([]);
  });
});
