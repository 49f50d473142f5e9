import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { latestOf, launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { standInLms } from '../support/lms.ts';
import { AXE, faultsOn } from '../support/looks.ts';
import { lacks } from '../support/needs.ts';

// The judge and the LMS are different sites. At localhost a browser tells the judge that it is framed, and elsewhere not.
describe.skipIf(lacks('Chromium')).each([
  ['moodle', 'localhost'],
  ['canvas', 'judge.test'],
])('inside %s', async (kind, host) => {
  const site = await judgeForFile();
  const lms = await standInLms(site, kind);
  const judge = site.url.replace('127.0.0.1', host);
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  const open = (page, person, more) =>
    page.goto(`${lms.url}/open?${new URLSearchParams({ person: JSON.stringify(person), ...more })}`);
  async function windowFrom(page) {
    const button = page.frameLocator('iframe').getByRole('link');
    const [opened] = await Promise.all([page.context().waitForEvent('page'), button.click()]);
    // Moodle would answer a second click with its error page.
    await button.waitFor({ state: 'hidden' });
    return opened;
  }

  it('an admin registers, a teacher chooses, a student launches, and a changed mark goes back', async () => {
    await site.newContest('week', [{ slug: 'sahara', weight: 75 }], {
      rule: 'points',
      entry: 'roster',
      name: 'Week 1',
    });
    await site.admin.newContestant('olga');
    await site.admin.api('PUT', '/contests/week/staff/olga', { role: 'organiser' });

    const admin = await visitor(browser, judge);
    await signIn(admin, 'admin', ADMIN_PASSWORD);
    await admin.getByRole('link', { name: 'LMS' }).click();
    await admin.getByRole('button', { name: 'Make an address' }).click();
    const address = await admin.locator('#registration-address').textContent();
    await admin.goto(`${lms.url}/registering?${new URLSearchParams({ address })}`);
    await expect.poll(() => admin.title()).toBe('org.imsglobal.lti.close');
    await admin.frameLocator('iframe').getByText('Now activate it').waitFor();
    expect([lms.isActive, lms.sharesNames]).toEqual([kind === 'canvas', true]);
    lms.isActive = true;

    const teacher = await visitor(browser, judge);
    await open(teacher, { sub: 'teacher' }, { framed: 'yes' });
    expect(await teacher.locator('img').evaluate((icon) => icon.naturalWidth)).toBeGreaterThan(0);
    const choosing = await windowFrom(teacher);
    await choosing.getByLabel('Username').fill('olga');
    await choosing.getByLabel('Password').fill(PASSWORD);
    await choosing.getByRole('button', { name: 'Sign in' }).click();
    await choosing.getByRole('button', { name: 'Choose The Great Sahara' }).click();
    await expect.poll(() => teacher.title()).toBe('chosen');
    const [link] = lms.links;
    expect(link.lineItem.scoreMaximum).toBe(kind === 'moodle' ? 100 : 225);

    const student = await visitor(browser, judge);
    await open(student, { sub: 'ada', name: 'Ada' }, { link: 0, ...(kind === 'moodle' && { framed: 'yes' }) });
    const problem = kind === 'moodle' ? await windowFrom(student) : student;
    const { small } = await site.admin.answers('sahara');
    await uploadInSlot(problem, 'small', small);
    await latestOf(problem, 'small').getByText('Accepted').waitFor();
    await expect.poll(() => lms.gradesOf(link, 'ada')).toEqual([75]);

    await site.admin.api('POST', '/contests/week/contestants/ada/adjustments', {
      problem: 'sahara',
      amount: 1,
      reason: 'Neat',
    });
    await expect.poll(() => lms.gradesOf(link, 'ada')).toEqual([75, 76]);
    expect(lms.shownFor(link, 'ada')).toBeCloseTo(kind === 'moodle' ? 33.78 : 76);
    await choosing.goto('/admin/contests/week/gradebook');
    await choosing.getByText('1 mark has arrived.').waitFor();
  });

  it.runIf(kind === 'canvas').each(['en', 'ar'])('its pages pass axe-core and fit the width, in %s', async (locale) => {
    const long = 'W'.repeat(100);
    await site.admin.api('PATCH', '/site', { name: long.slice(0, 60) });
    await site.admin.api('PATCH', '/contests/week', { name: long });
    const { cookie } = await site.admin.newContestant(`own-${locale}`, { name: 'فريق النجوم' });
    const [name, value] = cookie.split('=');
    const page = await visitor(browser, judge, { locale });
    await page.context().addInitScript({ path: AXE });
    async function look(picture, selector, language, shown = page, within = shown) {
      await within.locator(selector).waitFor();
      await within.waitForLoadState();
      expect(await within.locator('html').getAttribute('lang')).toBe(language);
      const faults = await faultsOn(shown, `-lti-${picture}-${locale}`, within);
      expect(faults.filter((fault) => !fault.startsWith(lms.url) && !/status of 40[34]/.test(fault))).toEqual([]);
    }

    await open(page, { sub: 'ada' }, { link: 0, framed: 'yes' });
    await look('frame', '#open', locale, page, page.frame('tool'));
    await open(page, { sub: 'ada', course: 'untied' }, { link: 0 });
    await page.waitForURL(/launches/);
    await look('refusal', 'h1', locale);

    await open(page, { sub: 'teacher' }, { framed: 'yes' });
    const choosing = Object.assign(await windowFrom(page), { faults: [] });
    await look('choose', '#choices', 'en', choosing);
    await choosing.getByRole('button', { name: 'Choose The whole contest' }).click();
    await look('chosen', 'text=is chosen', 'en', choosing);
    await expect.poll(() => page.title()).toBe('chosen');

    await page.context().addCookies([{ name, value, url: judge }]);
    await open(page, { sub: `new-${locale}`, name: long }, { link: 0 });
    await look('whose-account', '[value=not-mine]', locale);
  });
});
