import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { runCommand } from '../support/command.ts';
import { MINUTE, openJudge, scratchFolder } from '../support/judge.ts';
import { makeGeneratedProblem, makeProblem } from '../support/problems.ts';

// The command goes by the real clock.
const site = await openJudge({}, Date.now() - 1440 * MINUTE);
afterAll(() => site.stop());
const { admin, app, iso } = site;
const [ada, bo, cy] = await Promise.all(
  ['ada', 'bo', 'cy'].map((name) => admin.newContestant(name, { name: `${name} Realname` })),
);
await makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2' } });
await makeGeneratedProblem(site, 'own');
const settings = {
  rule: 'points',
  end: iso(60),
  personalInputs: true,
  sourceRequired: true,
  scoreboard: 'contestants',
};
await site.newContest('cup', ['p', 'own'], settings);
site.advance(10 * MINUTE);
const send = (who, problem, outputs) => who.submit(`cup/${problem}`, { ...outputs, source: 'my secret source' });
const { id } = await send(ada, 'p', { a: '1', b: '2' });
await send(ada, 'own', { n: `${2 * (await ada.input('cup/own', 'n')).text}` });
await send(bo, 'p', { a: '1', b: 'seven' });
await send(cy, 'p', { a: 'gone' });
await bo.api('POST', '/contests/cup/questions', { text: 'my secret question' });
await admin.api('PUT', '/contests/cup/contestants/bo', { extraMinutes: 5 });
await admin.api('POST', '/contests/cup/contestants/bo/adjustments', {
  problem: 'p',
  amount: 0.5,
  reason: 'my secret reason',
});
await admin.api('DELETE', '/users/cy');

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const folder = scratchFolder();
const archive = () => runCommand(['archive', 'cup', folder], { env: { LINEJUDGE_DATA: site.data } });

it('is refused until the answers are out, and while another contest keeps a problem secret', async () => {
  const refusal = async () => (await admin.api('GET', '/contests/cup/archive.zip')).text;
  site.advance(70 * MINUTE);
  expect(await refusal()).toContain('Publish them first');
  await admin.api('PATCH', '/contests/cup/results', { answersPublished: true });
  await site.newContest('next', ['p']);
  expect(await refusal()).toContain('closed here until next');
  await admin.api('DELETE', '/contests/next');
});

it('holds nothing private, and passes its audit', async () => {
  expect(await archive()).toMatchObject({ code: 0 });
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const all = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('\n');
  const secrets = [
    'Realname',
    'my secret',
    ...app.db.column(
      "SELECT seed FROM personal_inputs UNION SELECT password_digest FROM users WHERE password_digest > ''",
    ),
  ];
  expect(secrets.filter((secret) => all.includes(secret))).toEqual([]);
  expect((await ada.get(`/submissions/${id}`)).text).toContain(sha256('2'));
  const { code, stdout } = await runCommand(['audit', '.'], { cwd: folder });
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/5 minutes of extra time.*adjustment on A.*unchecked.*Judged 5 outputs.*Passed/s),
  ]);
  expect((await archive()).stderr).toContain('is not empty');
});

it('shows real names when asked to, unless the contest goes by aliases', async () => {
  const withNames = (target) =>
    runCommand(['archive', 'cup', target, '--real-names'], { env: { LINEJUDGE_DATA: site.data } });
  const named = scratchFolder();
  expect(await withNames(named)).toMatchObject({ code: 0, stdout: expect.not.stringContaining('aliases') });
  const { rows } = JSON.parse(readFileSync(join(named, 'results.json'), 'utf8'));
  expect(rows.map(({ name }) => name)).toEqual(['ada Realname', 'bo Realname', 'Erased account']);

  await admin.api('PATCH', '/contests/cup', { aliases: true });
  const refused = scratchFolder();
  expect((await withNames(refused)).stderr).toContain('Turn that off in its Settings');
  expect(readdirSync(refused)).toEqual([]);
});

it.each([
  ['an output', (_, copy) => writeFileSync(join(copy, 'files', `${sha256('seven')}.txt`), '2'), 'has been changed'],
  [
    'a score',
    ({ contestants }) => Object.assign(contestants[1].submissions[0].outputs[1], { score: 1e6 }),
    'its score is 0',
  ],
  ['a total', ({ rows }) => Object.assign(rows[1], { score: 9 }), 'score comes to 1.5'],
  [
    'a time',
    ({
      contestants: [
        {
          submissions: [first],
        },
      ],
    }) => Object.assign(first, { time: new Date(Date.parse(first.time) - 5 * MINUTE) }),
    'problems comes to',
  ],
  [
    "one contestant's answer",
    ({ contestants }) => Object.assign(contestants[1].submissions[0].outputs[1], { answer: sha256('seven') }),
    'its answer or checker is not that of alias',
  ],
  [
    'a test set',
    ({ contestants }) => Object.assign(contestants[1].submissions[0], { revisionId: 999 }),
    'had to answer',
  ],
  [
    "a checker's files",
    ({ criteria }) => {
      const program = { path: 'c.js', language: 'javascript', files: { 'x\n/../../out': sha256('2') } };
      criteria[0].checkers.push({ protocol: 'icpc', program });
    },
    'results.json cannot be read (criteria',
  ],
  ['a rank', ({ rows }) => Object.assign(rows[1], { rank: 1 }), 'rank comes to 2'],
])('catches a change to %s, though the list of hashes is made to fit', async (_what, change, said) => {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  const [before, sums] = ['results.json', 'SHA256SUMS'].map((name) => readFileSync(join(copy, name), 'utf8'));
  const results = JSON.parse(before);
  change(results, copy);
  writeFileSync(join(copy, 'results.json'), JSON.stringify(results));
  writeFileSync(join(copy, 'SHA256SUMS'), sums.replace(sha256(before), sha256(JSON.stringify(results))));
  expect(await runCommand(['audit', copy])).toMatchObject({ code: 1, stdout: expect.stringContaining(said) });
});
