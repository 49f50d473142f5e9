import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import express from 'express';
import { describe, expect, it, onTestFinished } from 'vitest';
import { download, launchBrowser, visitor } from '../support/browser.ts';
import { multipart } from '../support/client.ts';
import { runCommand } from '../support/command.ts';
import { judgeForFile, MINUTE, scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';
import { unzipped } from '../support/zip.ts';

const SCRIPT = "<script>localStorage.setItem('ran', location.pathname)</script>";
const html = (text) => `<html><body>${text}${SCRIPT}</body></html>\n`;
const svg = (size) =>
  `<?xml version="1.0"?><!-- <svg width="1"> --><svg xmlns="http://www.w3.org/2000/svg" ${size}>
  <circle cx="70" cy="40" r="25" stroke-width="9" fill="red"/>${SCRIPT}</svg>`;
const SIZED = svg('width="240" height="120" viewBox="10 10 120 60"');

const site = await judgeForFile();
const { admin } = site;
const fields = {
  statement: '![Sized](sized.svg) ![Scaled](scaled.svg) ![Disguised](fake.png)',
  figures: [
    [SIZED, 'sized.svg'],
    [svg('viewBox="0 0 400 100"'), 'scaled.svg'],
    [html('figure'), 'fake.png'],
  ],
  attachments: [
    [html('tool'), 'tool.html'],
    [svg(''), 'drawing.xml'],
  ],
};
await makeProblem(site, 'p', fields, { a: { input: html('input'), answer: html('answer') } });
await site.newContest('cup', ['p'], { end: site.iso(10) });
await (await admin.newContestant('ada')).submit('cup/p', { a: html('output') });
site.advance(11 * MINUTE);
await admin.api('PATCH', '/contests/cup/results', { answersPublished: true });
const files = await unzipped((await admin.api('GET', '/contests/cup/archive.zip')).bytes);
const folder = scratchFolder();
for (const [path, bytes] of Object.entries(files)) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), bytes);
}

/** A static host that leaves it to the browser to guess what a file with an unknown extension is. */
async function host() {
  const known = ['.html', '.css', '.svg', '.xml', '.txt', '.json', '.zip'];
  const server = express()
    .use(({ path }, response) => {
      if (known.includes(extname(path))) response.type(extname(path));
      response.end(files[path.slice(1)] ?? '');
    })
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close().then(() => void server.close()));
  return visitor(browser, `http://127.0.0.1:${server.address().port}`);
}

describe.skipIf(lacks('Chromium'))('an archive on a static host', () => {
  it('runs nothing, whichever of its files is opened', async () => {
    const page = await host();
    for (const path of Object.keys(files).filter((path) => !path.endsWith('.zip'))) {
      await page.goto(`/${path}`);
      expect(await page.evaluate(() => localStorage.getItem('ran'))).toBeNull();
    }
  });

  it('shows figures in their own size and colours, and gives attachments as they were', async () => {
    const page = await host();
    await page.goto('/problem-p.html');
    const look = (image) => {
      const canvas = new OffscreenCanvas(240, 120).getContext('2d');
      canvas.drawImage(image, 0, 0, 240, 120);
      return {
        width: image.width,
        shape: Math.round(image.width / image.height),
        middle: [...canvas.getImageData(120, 60, 1, 1).data],
      };
    };
    expect(await page.getByAltText('Sized').evaluate(look)).toEqual({ width: 240, shape: 2, middle: [255, 0, 0, 255] });
    expect((await page.getByAltText('Scaled').evaluate(look)).shape).toBe(4);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, 'archived-problem.png'), fullPage: true });
    const { name, bytes } = await download(page, page.getByRole('link', { name: 'tool.html' }));
    expect([name, `${bytes}`]).toEqual(['tool.html', html('tool')]);
  });
});

it('an archive passes its audit, and its package imports unchanged', async () => {
  expect(await runCommand(['audit', folder])).toMatchObject({ code: 0 });
  const zip = readFileSync(join(folder, 'packages/p.zip'));
  expect(`${(await unzipped(zip))['p/statement/sized.svg']}`).toBe(SIZED);
  expect((await admin.api('POST', '/problems', multipart({ package: [zip, 'again.zip'] }))).status).toBe(202);
});
