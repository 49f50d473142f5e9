import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, it } from 'vitest';
import { latestOf } from '../support/browser.ts';
import { browserForFile, cardOf, codeIn, inEditor, press, typeCode, untilIdle } from '../support/editor.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { DOUBLES, makeGeneratedProblem, makeProblem } from '../support/problems.ts';

const solution = (name) => readFileSync(new URL(`solutions/${name}`, import.meta.url), 'utf8');
const FAILS_ON_3 = 'const n = Number(readline());\nif (n === 3) throw new Error("three");\nconsole.log(2 * n);';

describe.skipIf(lacks('Chromium'))('solving in the browser, on an address that is not a secure context', async () => {
  const site = await judgeForFile();
  const { admin } = site;
  const browser = await browserForFile();
  // An open page keeps an interpreter warm, which would slow the tests after it.
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  const sample = { input: '1', kind: 'sample' };
  await makeProblem(site, 'twice', { solver: [DOUBLES, 's.js'] }, { sample, a: '2', b: '3' });
  const secretUploads = (contest) =>
    site.app.db.column(
      'SELECT source_name FROM submissions s JOIN contests c ON c.id = contest_id WHERE slug = ? AND source_name NOT NULL',
      contest,
    );

  async function inNewContest(slug, settings, problem = 'twice') {
    await site.newContest(slug, [problem], { editor: true, ...settings });
    return inEditor(browser, await admin.newContestant(slug), `/contests/${slug}/problems/${problem.slug ?? problem}`);
  }

  it('solves Sahara and Triominos in Python, and fetches Python only when it is needed', {
    timeout: 300_000,
  }, async () => {
    const page = await inEditor(browser, await admin.newContestant('ada'), '/contests/practice/problems/sahara');
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    const fetched = () =>
      page.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .map(({ name }) => name)
          .join(),
      );
    expect(await fetched()).not.toContain('/runtime/');
    expect(await codeIn(page)).toContain('player_one = cells[:6]');
    expect(await press(page, 'run-and-send')).toBe(
      'A sample is not right yet. Nothing was sent for the secret test cases.',
    );
    expect(await cardOf(page, 'sample').locator('.differs').first().innerText()).toMatch(/FREE.*TRAPPED/s);
    expect(await fetched()).toContain('pyodide.asm.wasm');

    for (const problem of ['sahara', 'triominos']) {
      if (problem !== 'sahara') await page.goto(`/contests/practice/problems/${problem}`);
      await typeCode(page, solution(`${problem}.py`));
      expect(await press(page, 'run-samples')).toBe('The samples pass.');
      expect(await press(page, 'run-and-send')).toMatch(/^All the outputs are right. Submission \d+ is saved.$/);
      await latestOf(page, 'large').getByText('Accepted').waitFor();
    }
    expect(await admin.scoreboard('practice')).toMatchObject([{ username: 'ada', solved: 2 }]);
    await page.locator('#recent a[href^="/submissions/"]').first().click();
    expect(await page.locator('#source .tok-keyword').first().innerText()).toBe('import');
    expect(await page.locator('#source pre').textContent()).toBe(solution('triominos.py'));
    // Chromium itself tries an inline style when coloured text is typed over.
    expect(page.faults.filter((fault) => !/^blob:|^Applying inline style/.test(fault))).toEqual([]);
  });

  it('solves Vans in JavaScript, with each value and picture', async () => {
    const page = await inNewContest('vans', { rule: 'relative' }, 'vans');
    await page.locator('#editor-language').selectOption('javascript');
    await page.locator('#editor').getByText('const routes').waitFor();
    await typeCode(
      page,
      `const numbers = () => readline().split(' ').map(Number);
      const [count, capacity] = numbers();
      const [x0, y0] = numbers();
      const customers = Array.from({ length: count }, (_, i) => [...numbers(), i + 1]);
      customers.sort((a, b) => Math.atan2(a[1] - y0, a[0] - x0) - Math.atan2(b[1] - y0, b[0] - x0));
      let route = [], load = 0;
      for (const [, , parcels, number] of customers) {
        if (load + parcels > capacity) { console.log(...route); route = []; load = 0; }
        route.push(number);
        load += parcels;
      }
      console.log(...route);`,
    );
    expect(await press(page, 'run-and-send')).toMatch(/is saved/);
    await latestOf(page, 'city').getByText('Valid').waitFor();
    await cardOf(page, 'sample').locator('summary').first().click();
    expect(await cardOf(page, 'sample').innerText()).toMatch(/value [\d,]+/);
    await expect
      .poll(() =>
        cardOf(page, 'sample')
          .locator('img')
          .evaluate((image) => image.naturalWidth),
      )
      .toBeGreaterThan(0);
  });

  it.each([
    ['tries', {}, 'could cost you a try'],
    ['daily', { rule: 'points', submissionsPerDay: 2 }, 'one of today’s uploads'],
    ['last', { rule: 'points', counts: 'last' }, 'could lower your result'],
    ['blind', { rule: 'points', verdicts: 'after-end' }, 'could lower your result'],
  ])('asks before it sends the rest after a crash: %s', async (slug, settings, cost) => {
    const page = await inNewContest(slug, settings);
    await typeCode(page, FAILS_ON_3, 'javascript');
    await page.locator('#run-and-send').click();
    expect(await page.locator('#run-question').innerText()).toMatch(new RegExp(`without an output: 1 of 2.*${cost}`));
    await page.getByRole('button', { name: 'Not now' }).click();
    await untilIdle(page);
    expect(secretUploads(slug)).toEqual([]);
    await page.locator('#run-and-send').click();
    await page.getByRole('button', { name: 'Send the rest' }).click();
    await untilIdle(page);
    expect(secretUploads(slug)).toEqual(['program.js']);
    expect(await cardOf(page, 'a').locator('.badge').innerText()).toBe(
      slug === 'blind' ? 'Verdict withheld' : 'Accepted',
    );
    expect(await latestOf(page, 'b').innerText()).not.toMatch(/Accepted|Wrong|withheld/);
  });

  it('sends the rest unasked where that costs nothing, and leaves out a test case at its cap', async () => {
    const page = await inNewContest('free', { rule: 'points' });
    await typeCode(page, FAILS_ON_3, 'javascript');
    expect(await press(page, 'run-and-send')).toMatch(/is saved. Secret test cases without an output: 1 of 2/);
    await admin.api('PATCH', '/contests/free', { outputsPerTestCase: 1 });
    await typeCode(page, 'console.log(2 * readline())');
    await page.locator('#run-and-send').click();
    await page.getByRole('button', { name: 'Send the rest' }).click();
    await latestOf(page, 'b').getByText('Accepted').waitFor();
    expect(await cardOf(page, 'a').innerText()).toContain('all the outputs allowed');
  });

  it('starts a timer only when asked to, and then runs the personal input', async () => {
    await makeGeneratedProblem(site, 'own', { inputs: { sample } });
    const page = await inNewContest('timed', { personalInputs: true }, 'own');
    await admin.api('PUT', '/contests/timed/problems/own/timing', { timed: true, minutes: 4, mostAttempts: 2 });
    await typeCode(page, 'console.log(2 * readline())', 'javascript');
    await page.locator('#run-and-send').click();
    expect(await page.locator('#run-question').innerText()).toMatch(/timer of 0:04:00. You have 2 attempts left/);
    await press(page, 'stop');
    expect(site.app.db.number('SELECT count(*) FROM attempts')).toBe(0);
    await page.locator('#run-and-send').click();
    await page.locator('#run-question').getByRole('button', { name: 'Start an attempt' }).click();
    await untilIdle(page);
    expect(await admin.scoreboard('timed')).toMatchObject([{ solved: 1 }]);
    expect(await press(page, 'run-and-send')).toMatch(/solved this problem already/);
  });

  it('keeps to a wait, and still shows outputs after the end', async () => {
    await makeProblem(site, 'alone', { solver: [DOUBLES, 's.js'] }, { sample, a: '2', b: '3' });
    const page = await inNewContest('waits', { wrongWaitSeconds: [600] }, 'alone');
    await typeCode(page, 'console.log(2)', 'javascript');
    expect(await press(page, 'run-and-send')).toMatch(/2 outputs are not right/);
    await typeCode(page, 'console.log(2 * readline())');
    expect(await press(page, 'run-and-send')).toMatch(
      /wait after a wrong answer. Try again in 0:(09|10).*Nothing was sent/,
    );
    await admin.api('PATCH', '/contests/waits', { end: site.iso(0) });
    expect(await press(page, 'run-samples')).toMatch(/ended on/);
    expect(await cardOf(page, 'sample').locator('pre').first().innerText()).toBe('2\n');
    expect(secretUploads('waits')).toHaveLength(1);
  });

  it('sends once the network is back', async () => {
    const page = await inNewContest('cut', {});
    await typeCode(page, 'console.log(2 * readline())', 'javascript');
    await page.route('**/submissions?*', (route) => route.abort());
    await page.locator('#run-and-send').click();
    await page.locator('#run-status').getByText('cannot be reached').waitFor();
    await page.unrouteAll();
    await untilIdle(page);
    expect(await admin.scoreboard('cut')).toMatchObject([{ solved: 1 }]);
  });

  it('works by keyboard alone, in Arabic, with code from left to right', async () => {
    await site.newContest('keys', ['twice'], { editor: true });
    const page = await inEditor(browser, await admin.newContestant('keys'), '/contests/keys/problems/twice', {
      locale: 'ar',
    });
    await page.locator('[data-command=redo]').focus();
    for (const key of ['Tab', 'ControlOrMeta+a', 'Delete']) await page.keyboard.press(key);
    await page.keyboard.type('if True:\nprint(2 * int(input()))');
    for (const key of ['Escape', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await expect.poll(() => admin.scoreboard('keys')).toMatchObject([{ solved: 1 }]);
    const directions = await page
      .locator('main, .cm-content, .run .stream pre')
      .evaluateAll((all) => all.slice(0, 3).map((one) => getComputedStyle(one).direction));
    expect(directions).toEqual(['rtl', 'ltr', 'ltr']);
  });

  it('lets a setter try their problem, with nothing recorded', async () => {
    const before = site.app.db.number('SELECT count(*) FROM submissions');
    const page = await inEditor(browser, admin, '/admin/problems/twice/try');
    await typeCode(page, 'console.log(Math.min(4, 2 * readline()))', 'javascript');
    expect(await press(page, 'run-and-send')).toMatch(/recorded nowhere. 1 output is not right/);
    expect(await cardOf(page, 'b').locator('.differs').innerText()).toMatch(/4.*6/s);
    expect(site.app.db.number('SELECT count(*) FROM submissions')).toBe(before);
    expect(site.app.db.number('SELECT count(*) FROM trials')).toBe(0);
  });

  it('shows and copies an input where there is no editor, and loads none of the editor', async () => {
    const page = await inNewContest('plain', {}, 'sahara');
    await admin.api('PATCH', '/contests/plain', { editor: false });
    const asked = [];
    page.on('request', (request) => asked.push(request.url()));
    await page.goto('/contests/plain/problems/sahara');
    expect([await page.locator('#editor').count(), asked.filter((url) => /editor|runtime|viewer/.test(url))]).toEqual([
      0,
      [],
    ]);
    await page.locator('#test-small').getByRole('button', { name: 'view' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Copy' }).click();
    await page.keyboard.press('Escape');
    await page.getByText('Paste an output instead').click();
    await page.locator('[name=paste]').press('ControlOrMeta+v');
    const { text } = await admin.input('plain/sahara', 'small');
    expect((await page.locator('[name=paste]').inputValue()).trimEnd()).toBe(text.trimEnd());
  });
});
