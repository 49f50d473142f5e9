import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { asFile, signIn, visitor } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { browserForFile } from '../support/editor.ts';
import { makeHeuristicProblem, outputsFor } from '../support/heuristic.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { zipOf } from '../support/zip.ts';

describe.skipIf(lacks('Chromium'))('the drop zone of a problem with many test cases', async () => {
  const site = await judgeForFile();
  const ada = await site.admin.newContestant('ada');
  await makeHeuristicProblem(site, 'tour', 20);
  await site.newContest('tour', ['tour'], { rule: 'relative' });
  const page = await visitor(await browserForFile(), site.url);
  await signIn(page, 'ada', PASSWORD);
  await page.goto('/contests/tour/problems/tour');
  const send = page.getByRole('button', { name: 'Send these' });

  async function sentValues() {
    await send.click();
    const [id] = (await page.locator('#drop-zone').getByText('is saved').innerText()).match(/\d+/);
    const { outputs } = (await ada.api('GET', `/submissions/${id}?wait=60`)).body;
    return Object.fromEntries(outputs.map(({ test, value }) => [test, value]));
  }

  it('takes a folder, and lets a file that matches nothing be assigned or left out', async () => {
    const folder = join(scratchFolder(), 'out');
    mkdirSync(folder);
    const others = { 'last.txt': '3', 'notes.txt': 'x', 'todo.txt': 'x', 'solve.py': 'x', '0000.in': 'x' };
    for (const [name, text] of Object.entries(outputsFor(19, 5))) writeFileSync(join(folder, `${name}.txt`), text);
    for (const [name, text] of Object.entries(others)) writeFileSync(join(folder, name), text);
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Choose a folder' }).click();
    await (await choosing).setFiles(folder);
    await page.getByText('out/last.txt matches no').waitFor();
    expect(await page.getByText('are ready').count()).toBe(0);
    expect(await send.isDisabled()).toBe(true);
    await page.getByLabel('Test case for out/last.txt').selectOption('0019');
    await page.getByRole('button', { name: 'Leave out all' }).click();
    await page.getByText('20 outputs are ready').waitFor();
    const values = await sentValues();
    expect([Object.keys(values).length, values['0018'], values['0019']]).toEqual([20, 5, 3]);
  });

  it('lets one of two files for a test case be chosen, inside a zip too', async () => {
    const zip = await zipOf({ 'a/0001.out': '1', 'b/0001.out': '2', '0002.out': '4' });
    await page.locator('#files').setInputFiles(asFile('both.zip', zip));
    await page.getByText('are both for 0001').waitFor();
    await page.getByLabel('Test case for a/0001.out').selectOption('');
    expect(await sentValues()).toEqual({ '0001': 2, '0002': 4 });
    expect(page.faults).toEqual([]);
  });

  it('says to choose one of two folders', async () => {
    const zip = await zipOf({ 'run1/0001.out': '1', 'run2/0001.out': '2', 'run1/0002.out': '4', 'run2/0002.out': '4' });
    await page.locator('#files').setInputFiles(asFile('runs.zip', zip));
    await page.getByText('run1/ and run2/ hold outputs for the same test cases').waitFor();
    expect(await send.isDisabled()).toBe(true);
  });

  it('asks which file is for a test case, and warns of what a whole submission lacks', async () => {
    await makeHeuristicProblem(site, 'books', 2, { 'data/secret/b_read_on.in': 'books\n' });
    await site.newContest('books', ['books'], { rule: 'relative', wholeSubmissions: true, counts: 'last' });
    await page.goto('/contests/books/problems/books');
    await page.getByRole('button', { name: 'Choose a folder' }).waitFor();
    await page.locator('#files').setInputFiles([asFile('b1.txt', '1'), asFile('b2.txt', '2')]);
    await page.getByLabel(/b_read_on.*b1\.txt.* or .*b2\.txt/).selectOption('b2.txt');
    await page.getByText(/2 of 3\. .* count as missing/).waitFor();
    expect(await sentValues()).toEqual({ b_read_on: 2 });
  });

  it('keeps what there is to gain, and the change, on a phone’s screen', async () => {
    await makeHeuristicProblem(site, 'wide', 14, { 'data/sample/example.in': '1\n' });
    await site.newContest('wide', ['wide'], { rule: 'relative' });
    await ada.submit('wide/wide', outputsFor(14, 23456));
    const { id } = await ada.submit('wide/wide', outputsFor(14, 12345, { '0003': 'x', example: '1' }));
    await page.setViewportSize({ width: 375, height: 700 });
    for (const [address, name] of [
      ['/contests/wide/problems/wide', 'To gain'],
      [`/submissions/${id}`, 'Change'],
    ]) {
      await page.goto(address);
      const heading = await page.getByRole('columnheader', { name }).boundingBox();
      const box = await page.locator('.scroll.long').boundingBox();
      expect(heading.x + heading.width).toBeLessThanOrEqual(box.x + box.width);
    }
  });
});
