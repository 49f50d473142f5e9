import { describe, expect, it, onTestFinished } from 'vitest';
import { latestOf, launchBrowser, uploadInSlot, visitor } from '../support/browser.ts';
import { judgeForFile } from '../support/judge.ts';
import { mailServer } from '../support/mail.ts';
import { lacks } from '../support/needs.ts';

describe.skipIf(lacks('Chromium'))('a public site', async () => {
  const smtp = await mailServer();
  const site = await judgeForFile(smtp.env);

  it('lets a visitor register, confirm their address, get back in without their password and solve a problem', async () => {
    await site.admin.api('PATCH', '/site', { name: 'Code Club', colour: '#ffdd00', terms: 'Be kind.' });
    await site.newContest('cup', [], {
      start: '2099-07-01T10:00Z',
      end: '2099-07-01T12:00Z',
      timeZone: 'Europe/Berlin',
    });
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await visitor(browser, site.url, { timezoneId: 'Asia/Kolkata' });
    const press = (name) => page.getByRole('button', { name }).click();

    await page.goto('/');
    expect(await page.title()).toBe('Contests · Code Club');
    await expect.poll(() => page.locator('time').first().textContent()).toMatch(/12:00 CEST \(Wed,? 15:30 /);
    await page.getByRole('link', { name: 'Register' }).click();
    const typed = { username: 'ada', name: 'Ada', email: 'ada@example.org', password: 'soon-forgotten' };
    for (const [name, value] of Object.entries(typed)) await page.locator(`[name=${name}]`).fill(value);
    await page.getByLabel('I agree to the terms').check();
    await press('Register');
    await page.goto((await smtp.take('ada@example.org')).path);
    await press('Confirm the address');
    await page.getByText('Your address is confirmed.').waitFor();
    await press('Sign out');

    await page.getByRole('link', { name: 'Sign in' }).click();
    await page.getByRole('link', { name: 'Forgot your password?' }).click();
    await page.getByLabel('E-mail').fill('ada@example.org');
    await press('Send me a link');
    await page.goto((await smtp.take('ada@example.org')).path);
    await page.getByLabel('New password').fill('well-remembered');
    await press('Save the password');
    await page.getByText('Your username is ada.').waitFor();

    await page.goto('/contests/practice/problems/sahara');
    await uploadInSlot(page, 'small', (await site.admin.answers('sahara')).small);
    await latestOf(page, 'small').getByText('Accepted').waitFor();
    expect(page.faults).toEqual([]);
  });
});
