import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { latestOf, launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { standInLms } from '../support/lms.ts';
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
    const button = page.frameLocator('iframe').getByRole('link', { name: 'Open in a new window' });
    return (await Promise.all([page.context().waitForEvent('page'), button.click()]))[0];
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

    const teacher = await visitor(browser, judge);
    await open(teacher, { sub: 'teacher' }, { framed: 'yes' });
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
    await choosing.goto('/admin/contests/week/gradebook');
    await choosing.getByText('1 mark has arrived.').waitFor();
  });
});
