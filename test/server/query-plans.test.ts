import { expect, test } from 'vitest';
import { judgeForFile } from '../support/judge.ts';

const site = await judgeForFile();

/** Neither grows with the number of contestants or submissions. */
const HARMLESS_SCAN = /^SCAN (contests|owed_effects|CONSTANT ROW|\(subquery-\d+\)|json_each)/;
/** Each of these leads to a share of all submissions, so going through one is a scan in all but name. */
const WIDE_INDEX = /submissions_by_contest |submissions_by_problem |current_judgings_by_verdict \(verdict=\?\)/;

function planOf(sql: string): string[] {
  const unbound = sql.replace(/\?|@\w+/g, '(random())');
  return site.app.db.connection
    .prepare(`EXPLAIN QUERY PLAN ${unbound}`)
    .all()
    .map(({ detail }) => detail);
}

test('nothing that a contestant does scans a table that grows with the contest', async () => {
  await site.newContest('final', ['sahara']);
  const answers = await site.admin.answers('sahara');
  const { queries } = site.app.db;
  const ada = await site.admin.newContestant('ada');
  queries.clear();

  const { id } = await ada.submit('final/sahara', answers);
  await ada.input('final/sahara', 'small');
  const inContest = ['', '/problems/sahara', '/scoreboard', '/submissions', '/messages'];
  for (const path of ['/', `/submissions/${id}`, ...inContest.map((page) => `/contests/final${page}`)]) {
    expect((await ada.get(path)).status).toBe(200);
  }
  for (const filter of ['', 'contest=final', 'problem=sahara', 'verdict=accepted', 'problem=sahara&verdict=accepted']) {
    expect((await ada.api('GET', `/submissions?${filter}`)).body.submissions).toHaveLength(1);
  }

  const statements = [...queries.keys()];
  expect(statements.length).toBeGreaterThan(30);
  const isScan = (step: string) => (step.startsWith('SCAN') && !HARMLESS_SCAN.test(step)) || WIDE_INDEX.test(step);
  // SQLite plans to look for a new contestant's orphaned submissions, and skips that unless a foreign key is broken.
  const scans = statements
    .filter((sql) => !sql.startsWith('INSERT INTO contestants'))
    .flatMap((sql) =>
      planOf(sql)
        .filter(isScan)
        .map((step) => `${step} in ${sql}`),
    );
  expect(scans).toEqual([]);
});

test("deleting a problem's rows checks their references without scanning what contestants sent", () => {
  const tables = ['test_case_versions', 'test_cases', 'revisions'];
  const steps = tables.flatMap((table) => planOf(`DELETE FROM ${table} WHERE problem_id = ?`));
  expect(steps.join()).toContain('outputs');
  expect(
    steps.filter((step) => /^SCAN (submissions|outputs|judgings|results|personal_inputs|finger)/.test(step)),
  ).toEqual([]);
});
