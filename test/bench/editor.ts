import { mkdtempSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Rig } from '../faults/rig.ts';
import { launchBrowser } from '../support/browser.ts';
import { inEditor, press, typeCode, untilIdle } from '../support/editor.ts';
import { report, spread } from './contest/figures.ts';
import { timed } from './contest/http.ts';

const PROBLEM = '/contests/practice/problems/pizza-party';
const PUPILS = 30;
const CLICKS = 9;
/** Longer than the next interpreter takes to start, and shorter than any edit. */
const PAUSE_MS = 2000;
const PROGRAMS = {
  python: 'print(int(input()) * int(input()) - int(input()))',
  javascript: 'console.log(readline() * readline() - readline())',
};

/** Timed in the page, from the click to the first output. */
const clickToOutput = (page) =>
  page.evaluate(async () => {
    const start = performance.now();
    document.querySelector('#run-samples').click();
    while (!document.querySelector('.run .stream pre')?.textContent) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });

async function measureClicks(rig) {
  const browser = await launchBrowser();
  try {
    const page = await inEditor(browser, await rig.admin.newContestant('ada'), PROBLEM);
    for (const [language, code] of Object.entries(PROGRAMS)) {
      const first = await timed(async () => {
        await typeCode(page, code, language);
        if ((await press(page, 'run-samples')) !== 'The samples pass.') throw new Error(`${language} failed.`);
      });
      report(`First verdict, ${language}`, `${Math.round(first)} ms`);
      const times = [];
      while (times.length < CLICKS) {
        await sleep(PAUSE_MS);
        times.push(await clickToOutput(page));
        await untilIdle(page);
      }
      report(`Click to output, ${language}`, spread(times));
    }
  } finally {
    await browser.close();
  }
}

/** Resolves to the bytes that were sent. */
async function download(address: string): Promise<number> {
  const response = await new Promise((resolve) => get(address, { headers: { 'accept-encoding': 'gzip' } }, resolve));
  if (response.statusCode !== 200) throw new Error(`${address} gave ${response.statusCode}.`);
  await finished(response.resume());
  return Number(response.headers['content-length']);
}

/** It comes first, so that the judge has not compressed the files yet. */
async function measureFirstLoads(rig) {
  const { admin } = rig;
  await admin.api('PATCH', '/contests/practice', { submissionsPerMinute: 1000 });
  await admin.submit('practice/pizza-party', { sample: '0' });
  const paths = (await admin.get(PROBLEM)).text.match(/\/runtime\/\w+\/py[\w.]+/g);
  let sizes;
  const loads = Array.from({ length: PUPILS }, () => paths.map((path) => download(admin.url + path)));
  const loading = timed(async () => (sizes = await Promise.all(loads.flat())));
  const times = [];
  while (!sizes) times.push(await timed(() => admin.submit('practice/pizza-party', { sample: `-${times.length}` })));
  const megabytes = sizes.reduce((sum, size) => sum + size) / PUPILS / 1e6;
  report(`${PUPILS} first loads of Python`, `${megabytes.toFixed(1)} MB each, all in ${Math.round(await loading)} ms`);
  report('Upload to verdict meanwhile', spread(times));
}

export async function benchmarkEditor() {
  const scratch = mkdtempSync(join(tmpdir(), 'linejudge-bench-'));
  const rig = await Rig.start(join(scratch, 'data'));
  try {
    console.log('\nThe editor');
    await rig.admin.tests('pizza-party');
    await measureFirstLoads(rig);
    await measureClicks(rig);
  } finally {
    await rig.stop();
    rmSync(scratch, { recursive: true });
  }
}
