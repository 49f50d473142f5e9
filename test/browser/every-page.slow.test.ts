import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { isForStaff } from '../../server/web/http/route.ts';
import { routes } from '../../server/web/routes.ts';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, multipart, PASSWORD } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { AXE, faultsOn } from '../support/looks.ts';
import { mailServer } from '../support/mail.ts';
import { lacks } from '../support/needs.ts';
import { changeRules, DOUBLES, makeGeneratedProblem, SQUARES } from '../support/problems.ts';
import { escapedWords, PSEUDO } from '../support/pseudo-language.ts';
import { sendTestZip } from '../support/test-zips.ts';

const NOT_A_PAGE =
  /^\/(ccs|runtime|lti)|(\.(zip|csv|json)|\/(live|language|healthz|sso|callback|picture|logo|accent\.css|input|answer|source|event-feed|editor|plan|verdicts|(files|templates)\/:name|(inputs|outputs|pictures)\/:test))$/;
const PAGES = routes.pages.filter(({ method, path }) => method === 'get' && !NOT_A_PAGE.test(path));
const USERS_WORDS =
  /The (very )+long cup|W{9,}|S{9,}|Good luck|Practice|twice|sample|past|debug|ada@example\.org|Chrome[\w, ]*|[A-Z2-7]{32}|ada|output\.txt/g;

/** A judge in full use, with long and right-to-left names. Returns the values for the pages' addresses. */
async function fill(site, smtp) {
  const { admin, iso } = site;
  const texts = { frontPage: 'Good luck', privacy: 'Good luck', terms: 'Good luck' };
  await admin.api('PATCH', '/site', { name: 'W'.repeat(60), colour: '#fd0', contact: 'ada@example.org', ...texts });
  await makeGeneratedProblem(site, 'twice', { solver: SQUARES, inputs: { sample: { input: '2', kind: 'sample' } } });
  await site.newContest('cup', ['twice', 'sahara'], {
    rule: 'points',
    name: `The ${'very '.repeat(14)}long cup`,
    freeze: iso(30),
    personalInputs: true,
    hints: true,
    editorials: 'once-solved',
  });
  const code = '```python\nfor n in range(2): print("twice", n)  # twice\n```';
  await admin.post('/admin/problems/twice/hints', multipart({ language: 'en', 'hint-1': code, 'hint-2': 'Add.' }));
  await admin.post('/admin/problems/twice/editorial', multipart({ language: 'en', editorial: code }));
  await admin.api('PATCH', '/contests/cup', {
    problems: ['twice'],
    joinByName: true,
    editor: true,
    staffSeeCode: true,
  });
  await admin.api('PUT', '/contests/cup/problems/twice/timing', { timed: true });
  const people = [
    await admin.newContestant('ada', { name: 'W'.repeat(100), affiliation: 'S'.repeat(100), email: 'ada@example.org' }),
    await admin.newContestant('bo', { name: 'فريق النجوم' }),
  ];
  let id;
  for (const [index, who] of people.entries()) {
    await who.api('POST', '/contests/cup/problems/twice/attempts');
    const n = Number((await who.input('cup/twice', 'n')).text);
    const sent = await who.submit('cup/twice', { sample: 'debug\n4 4', n: `${index ? n ** 2 : 2 * n}` });
    id ??= sent.id;
    await who.api('POST', '/contests/cup/problems/twice/hints');
    await who.api('PUT', '/contests/cup/problems/twice/editor', { language: 'python', text: 'print(2 * 2)  # 4' });
    await who.post('/contests/cup/messages', { text: 'هل هذا صحيح؟' });
  }
  await admin.post('/admin/contests/cup/messages', { text: 'Good luck' });
  await admin.post('/admin/problems/twice/verify');
  await changeRules(site, 'twice', { solver: [DOUBLES, 's.js'] });
  const { body: roster } = await admin.api(
    'POST',
    '/contests/cup/rosters',
    multipart({ roster: ['name,username\nCy,cy\nBad,a b', 'r.csv'] }),
  );
  await admin.api('POST', `/contests/cup/rosters/${roster.id}/confirm`);
  await site.newContest('past', [], { start: iso(-90), freeze: iso(-60), end: iso(-30), contestants: ['ada', 'bo'] });
  const zip = await sendTestZip(admin, 'twice', { '1.in': '1', '1.ans': '2', 'a.pdf': '', ['W'.repeat(100)]: '3' });
  site.advance(MINUTE);
  const [ada] = people;
  await ada.post('/terms', { terms: '1' });
  await ada.post('/account/second-factor/begin');
  await ada.post('/forgot-password', { email: 'ada@example.org' });
  const links = [(await smtp.take('ada@example.org')).path];
  await ada.post('/account/address', { email: 'ada@example.org', current: PASSWORD });
  links.push((await smtp.take('ada@example.org')).path);
  return (path) => ({
    token: links.find((link) => link.startsWith(path.slice(0, 5)))?.split('/')[2],
    contest: /reveal|results/.test(path) ? 'past' : 'cup',
    id: path.includes('rosters') ? roster.id : path.includes('test-archive') ? zip.split('/').at(-1) : id,
    problem: path.includes('library') ? 'sahara' : 'twice',
    test: 'n',
    username: 'ada',
  });
}

describe.skipIf(lacks('Chromium'))('every page', async () => {
  const smtp = await mailServer();
  const site = await judgeForFile(smtp.env);
  let browser;
  let valuesFor;
  let admin;
  let ada;

  beforeAll(async () => {
    [browser, valuesFor] = await Promise.all([launchBrowser(), fill(site, smtp)]);
    admin = await visitor(browser, site.url);
    ada = await visitor(browser, site.url);
    await Promise.all([signIn(admin, 'admin', ADMIN_PASSWORD), signIn(ada, 'ada', PASSWORD)]);
    for (const page of [admin, ada]) await page.addInitScript({ path: AXE });
  });
  afterAll(() => browser.close());

  it.each(PAGES)('$path passes axe-core at WCAG AA, fits the width and logs no error', async ({ path, access }) => {
    const page = isForStaff({ access }) ? admin : ada;
    const response = await page.goto(path.replace(/:(\w+)/g, (_, name) => valuesFor(path)[name]));
    expect(response.status()).toBe(200);
    expect(await faultsOn(page, path.replace(/\W+/g, '-'))).toEqual([]);
  });

  describe.each(['de', 'ar', PSEUDO.code])('in the language %s', (code) => {
    let reader;
    beforeAll(async () => {
      reader = await visitor(browser, site.url, { locale: code });
      await reader.context().addCookies(await ada.context().cookies());
      await reader.addInitScript({ path: AXE });
    });

    it.each(PAGES.filter((page) => !isForStaff(page)))('$path', async ({ path }) => {
      await reader.goto(path.replace(/:(\w+)/g, (_, name) => valuesFor(path)[name]));
      expect(await reader.locator('html').getAttribute('lang')).toBe(code);
      if (code === PSEUDO.code) expect(await escapedWords(reader, USERS_WORDS)).toEqual([]);
      else expect(await faultsOn(reader, `-${code}${path.replace(/\W+/g, '-')}`)).toEqual([]);
    });
  });

  it('so does the form of a new contest, unfolded', async () => {
    await admin.goto('/admin/new-contest?format=advent');
    await admin.getByText('More settings').click();
    await admin.locator('[name=problem-twice]').check();
    expect(await faultsOn(admin, '-new-contest-form')).toEqual([]);
  });

  it('would be caught with a fault', async () => {
    await ada.goto('/account');
    await ada.evaluate(() => document.querySelector('main').append(document.createElement('input')));
    expect(await faultsOn(ada, '-faulty')).toContain('phone-dark, label: <input>');
  });
});
