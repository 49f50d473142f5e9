// Makes the pictures of the README and the manual, from throwaway judges.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../common/package-root.ts';
import { launchBrowser, signIn, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { serve, startCommand, until } from '../support/command.ts';
import { inEditor, press, typeCode } from '../support/editor.ts';

const SCREEN = { viewport: { width: 1100, height: 640 }, locale: 'en', timezoneId: 'UTC', colorScheme: 'light' };
const PROBLEMS = ['pizza-party', 'sahara', 'triominos'];
/** Each pupil, with the number of test cases that they pass. */
const PUPILS = { 'Ada Okafor': 99, 'Ben Novak': 4, 'Chen Wei': 99, 'Dina Haddad': 6, 'Emil Larsen': 2 };
const PROGRAM = `pizzas = int(input())
slices = int(input())
eaten = int(input())

print(pizzas * slices - eaten)`;

/** Saves the top of the page, or only `part` of it. */
async function save(page, name, part = page) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await part.screenshot({ path: join(packageRoot, 'docs', `${name}.png`) });
  console.log(`Made docs/${name}.png`);
}

async function scoreboard(browser) {
  const demo = startCommand(['demo'], { env: { PORT: '0' } });
  try {
    const [, url] = await until('the demo', () => /running at (http:..[^/]+)/.exec(demo.output()), 600_000);
    const page = await visitor(browser, url, SCREEN);
    await page.goto('/contests/demo/scoreboard');
    await save(page, 'scoreboard');
  } finally {
    demo.child.kill('SIGINT');
    await demo.ended;
  }
}

async function editor(browser, admin) {
  const pupil = await admin.newContestant('grace', { name: 'Grace' });
  const page = await inEditor(browser, pupil, '/contests/practice/problems/pizza-party', SCREEN);
  await page.setViewportSize({ width: 1200, height: 772 });
  await typeCode(page, PROGRAM, 'python');
  await press(page, 'run-samples');
  await save(page, 'editor');
}

async function joinScreen(teacher) {
  await teacher.goto('/admin');
  await teacher.getByRole('link', { name: 'First programs' }).click();
  await teacher.getByRole('button', { name: 'Start the lesson' }).click();
  await teacher.locator('#join-code').waitFor();
  await teacher.getByText('is being prepared').first().waitFor({ state: 'detached' });
  await save(teacher, 'join');
}

async function gradebook(teacher, admin) {
  const course = { slug: 'course', name: 'Programming 1', rule: 'points', problems: PROBLEMS };
  const times = { start: new Date().toISOString(), end: null };
  const created = await admin.api('POST', '/contests', { ...course, ...times, submissionsPerMinute: 1000 });
  if (created.status !== 201) throw new Error(created.text);
  const answers = [];
  for (const problem of PROBLEMS) {
    for (const { name, kind } of Object.values(await admin.tests(problem))) {
      const { text } = await admin.api('GET', `/problems/${problem}/tests/${name}/answer`);
      if (kind === 'secret') answers.push({ problem, name, text });
    }
  }
  for (const [pupilName, passes] of Object.entries(PUPILS)) {
    const pupil = await admin.newContestant(pupilName.toLowerCase().replace(' ', '.'), { name: pupilName });
    for (const { problem, name, text } of answers.slice(0, passes))
      await pupil.submit(`course/${problem}`, { [name]: text });
  }
  await teacher.setViewportSize({ width: 800, height: 640 });
  await teacher.goto('/admin/contests/course/gradebook');
  await save(teacher, 'gradebook', teacher.getByRole('table').first());
}

async function classroom(browser) {
  const data = mkdtempSync(join(tmpdir(), 'linejudge-pictures-'));
  const judge = await serve({ LINEJUDGE_DATA: data, LINEJUDGE_ADMIN_PASSWORD: ADMIN_PASSWORD });
  try {
    await judge.ready();
    const admin = await Client.signedIn(judge.url, 'admin', ADMIN_PASSWORD);
    const teacher = await visitor(browser, judge.url, SCREEN);
    await signIn(teacher, 'admin', ADMIN_PASSWORD);
    await joinScreen(teacher);
    await gradebook(teacher, admin);
    await editor(browser, admin);
  } finally {
    await judge.pressCtrlC();
    rmSync(data, { recursive: true });
  }
}

const browser = await launchBrowser();
try {
  await classroom(browser);
  await scoreboard(browser);
} finally {
  await browser.close();
}
