import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { asFile, latestOf, launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { ADMIN_PASSWORD, PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { DOUBLES, SQUARES } from '../support/problems.ts';
import { zipOf } from '../support/zip.ts';

const SPLIT_PACKAGE = {
  'split/problem.yaml': 'name: Split It\nvalidation: custom\n',
  'split/problem_statement/problem.en.tex':
    '\\problemname{Split It}\n\\section*{Output}\nTwo \\emph{positive} integers with sum $n$.\n',
  'split/data/secret/ten.in': '10\n',
  'split/data/secret/ten.ans': '1 9\n',
  'split/submissions/accepted/half.cpp':
    '#include <cstdio>\nint main() { int n; scanf("%d", &n); printf("%d %d\\n", n / 2, n - n / 2); }\n',
  'split/output_validators/sum/sum.cpp': `#include <cstdio>
    int main(int, char** argv) {
      int n, a, b;
      fscanf(fopen(argv[1], "r"), "%d", &n);
      return scanf("%d %d", &a, &b) == 2 && a > 0 && b > 0 && a + b == n ? 42 : 43;
    }\n`,
};

describe.skipIf(lacks('Chromium', 'C and C++'))('a setter in the browser', async () => {
  const site = await judgeForFile();
  let browser;
  let setter;
  let ada;
  const press = (name) => setter.getByRole('button', { name }).click();

  beforeAll(async () => {
    await site.admin.newContestant('ada');
    browser = await launchBrowser();
    setter = await visitor(browser, site.url);
    ada = await visitor(browser, site.url);
    await Promise.all([signIn(setter, 'admin', ADMIN_PASSWORD), signIn(ada, 'ada', PASSWORD)]);
  });
  afterAll(() => browser.close());

  it('takes a package with a C++ solver and checker from zip to an accepted upload', async () => {
    await setter.goto('/admin/import-problem');
    await setter.getByLabel('The package as a zip').setInputFiles(asFile('split.zip', await zipOf(SPLIT_PACKAGE)));
    await press('Import');
    await setter.locator('#test-ten').getByText('Ready').waitFor();
    await press('Add to the contest');
    await setter.getByText('It is added to Practice').waitFor();

    await ada.goto('/contests/practice/problems/split');
    expect(await ada.locator('.statement em').innerText()).toBe('positive');
    await uploadInSlot(ada, 'ten', '3 7\r\n');
    await latestOf(ada, 'ten').getByText('Accepted').waitFor();
  });

  it('writes a problem with a preview, and corrects its wrong solver mid-contest', async () => {
    await setter.goto('/admin/new-problem');
    await setter.getByLabel('Title').fill('Twice');
    await setter.getByLabel('Statement', { exact: true }).fill('Print $2n$. ![A dot](dot.svg)');
    await setter.getByLabel('Figures').setInputFiles({
      ...asFile('dot.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
      mimeType: 'image/svg+xml',
    });
    await Promise.all(['math', 'img'].map((part) => setter.locator(`#statement-preview ${part}`).waitFor()));
    await setter.getByLabel('Reference solver').setInputFiles(asFile('twice.js', SQUARES));
    await press('Create the problem');
    await setter.getByLabel('Name', { exact: true }).fill('five');
    await setter.getByLabel('Input', { exact: true }).fill('5');
    await press('Add the test case');
    await setter.getByRole('heading', { level: 1 }).getByText('Ready').waitFor();
    await site.newContest('cup', ['twice']);

    await ada.goto('/contests/cup/problems/twice');
    await uploadInSlot(ada, 'five', '10');
    await latestOf(ada, 'five').getByText('Wrong answer').waitFor();

    await setter.goto('/admin/problems/twice/rules');
    await setter.getByLabel('Replace the reference solver').setInputFiles(asFile('twice.js', DOUBLES));
    await press('Try the change');
    expect(await setter.locator('#changes tbody').innerText()).toMatch(/ada.*five.*Wrong answer → .*Accepted/s);
    expect(await setter.locator('#rank-moves tbody').innerText()).toMatch(/ada.*0 → 1/s);
    await press('Apply: change 1 result');
    await ada.getByText('Wrong answer is now Accepted').waitFor();
    await ada.getByRole('heading', { level: 1 }).getByText('Solved').waitFor();
    expect([...setter.faults, ...ada.faults]).toEqual([]);
  });
});
