import { describe, expect, it } from 'vitest';
import { signIn } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { browserForFile, codeBox, codeIn, inEditor, typeCode } from '../support/editor.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';

const PAGE = '/contests/practice/problems/sahara';

describe.skipIf(lacks('Chromium'))('code that is typed into the editor', async () => {
  const site = await judgeForFile();
  const { admin } = site;
  const browser = await browserForFile();
  const savedBy = async (who, query = '') => (await who.api('GET', `${PAGE}/editor${query}`)).body.text;
  const untilSaved = (page) => page.locator('#save-state').getByText('Saved', { exact: true }).waitFor();

  it('follows its owner to another machine, in each language, and is left nowhere in the browser', async () => {
    const ada = await admin.newContestant('ada');
    const page = await inEditor(browser, ada, PAGE);
    await typeCode(page, 'secret = "py"');
    await typeCode(page, 'secret = "js"', 'javascript');
    await untilSaved(page);
    expect([await savedBy(ada), await savedBy(ada, '?language=python')]).toEqual(['secret = "js"', 'secret = "py"']);
    const other = await inEditor(browser, ada, PAGE);
    expect([await codeIn(other), await other.locator('#editor-language').inputValue()]).toEqual([
      'secret = "js"',
      'javascript',
    ]);

    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('link', { name: 'Sign in' }).first().waitFor();
    const left = await page.evaluate(async () =>
      JSON.stringify([localStorage, sessionStorage, await indexedDB.databases()]),
    );
    expect(left).not.toContain('secret');
    await page.goBack();
    await page.getByLabel('Password').waitFor();
  });

  it('survives a cut network, also where only the reply was lost', async () => {
    const bob = await admin.newContestant('bob');
    const page = await inEditor(browser, bob, PAGE);
    await page.route('**/editor?*', async (route) => {
      await bob.post(`${PAGE}/editor`, route.request().postData());
      await route.abort();
    });
    await typeCode(page, 'one');
    await page.locator('#save-alert').getByText('Your code is not saved yet').waitFor();
    await page.keyboard.type(' two');
    expect(await savedBy(bob)).toBe('one');
    await page.unrouteAll();
    await untilSaved(page);
    expect([await savedBy(bob), await page.locator('#save-alert').innerText()]).toEqual(['one two', '']);
  });

  it('is never overwritten unseen by a second tab', async () => {
    const cy = await admin.newContestant('cy');
    const [first, second] = [await inEditor(browser, cy, PAGE), await inEditor(browser, cy, PAGE)];
    await typeCode(first, 'first');
    await untilSaved(first);
    await typeCode(second, 'second');
    await second.locator('#save-alert pre').getByText('first').waitFor();
    expect(await savedBy(cy)).toBe('first');
    await second.getByRole('button', { name: 'Use the other code' }).click();
    expect(await codeIn(second)).toBe('first');
    await second.getByRole('button', { name: 'Undo' }).click();
    await expect.poll(() => savedBy(cy)).toBe('second');

    await first.evaluate(() => dispatchEvent(new Event('focus')));
    await expect.poll(() => codeIn(first)).toBe('second');
    await cy.api('PUT', `${PAGE}/editor`, { language: 'python', text: 'a script' });
    await typeCode(first, 'mine');
    await first.getByRole('button', { name: 'Keep this code' }).click();
    await expect.poll(() => savedBy(cy)).toBe('mine');
  });

  it('is not saved for another account that has signed in meanwhile', async () => {
    const [di, ed] = [await admin.newContestant('di'), await admin.newContestant('ed')];
    const page = await inEditor(browser, di, PAGE);
    const [name, value] = ed.cookie.split('=');
    await page.context().addCookies([{ name, value, domain: 'judge.test', path: '/' }]);
    await typeCode(page, 'of di');
    await page.locator('#save-alert').getByText('opened for another account').waitFor();
    expect(await savedBy(ed)).not.toBe('of di');
  });

  it('stays on its page while its owner signs in again in another tab', async () => {
    const gil = await admin.newContestant('gil');
    const page = await inEditor(browser, gil, PAGE);
    await page.context().clearCookies();
    await typeCode(page, 'not lost');
    await page.locator('#save-alert').getByText('sign in again in a new tab').waitFor();
    await signIn(await page.context().newPage(), 'gil', PASSWORD);
    await expect.poll(() => savedBy(gil), { timeout: 20_000 }).toBe('not lost');
  });

  it('appears on an open page when the organiser turns the editor on', async () => {
    const hal = await admin.newContestant('hal');
    const page = await inEditor(browser, hal, PAGE);
    await site.newContest('later', ['sahara'], { contestants: ['hal'], end: null });
    await page.goto('/contests/later/problems/sahara');
    await admin.api('PATCH', '/contests/later', { editor: true });
    await codeBox(page).waitFor();
    expect(await codeIn(page)).toContain('player_one');
  });

  it('is shown to a teacher as it is now, once the editor says so', async () => {
    const flo = await admin.newContestant('flo');
    await site.newContest('class', ['sahara'], { editor: true, contestants: ['flo'] });
    const page = await inEditor(browser, flo, '/contests/class/problems/sahara');
    await typeCode(page, 'print("<b>")');
    await untilSaved(page);
    expect(await page.locator('#staff-see-code').isVisible()).toBe(false);
    await admin.api('PATCH', '/contests/class', { staffSeeCode: true });
    await page.getByText('Your teachers can see this code').waitFor();

    const teacher = await inEditor(browser, admin, PAGE);
    await teacher.goto('/admin/contests/class/contestants/flo');
    await teacher.getByRole('link', { name: 'their code now' }).click();
    await teacher.getByText('They have typed nothing').waitFor();
    await codeBox(page).press('#');
    await teacher.locator('pre .tok-string').getByText('"<b>"').waitFor();
  });
});
