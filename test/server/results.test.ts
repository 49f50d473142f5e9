import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { runCommand } from '../support/command.ts';
import { judgeForFile, MINUTE, scratchFolder } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, stranger, iso } = site;
const names = { ada: '=HYPERLINK("x")', bo: 'Bo; +1', cy: 'Zoë', di: 'Di' };
const people = {};
for (const [username, name] of Object.entries(names))
  people[username] = await admin.newContestant(username, { name, affiliation: '@home' });
for (const slug of ['p', 'q'])
  await makeProblem(site, slug, {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2', points: '2' } });
site.clock.frozenAt = Date.now();

async function standingsOf(text, ...options) {
  const path = join(scratchFolder(), 'feed.ndjson');
  writeFileSync(path, text);
  return runCommand(['standings', path, ...options]);
}

describe.each(['icpc', 'points'])('results under %s', (rule) => {
  it('are exported after the thaw just as the final board has them', async () => {
    await site.newContest(rule, ['p', 'q'], {
      rule,
      freeze: iso(60),
      end: iso(190 * 60),
      contestants: Object.keys(names),
    });
    const plays = [
      [1, 'ada', 'p', { a: 'no', b: 'no' }],
      [9, 'ada', 'p', { a: '1' }],
      [5, 'bo', 'p', { a: '1', b: '2' }],
      [60, 'ada', 'p', { b: '2' }],
      [189 * 60 - 75, 'cy', 'q', { a: '1', b: '2' }],
    ];
    for (const [minutes, who, problem, outputs] of plays) {
      site.advance(minutes * MINUTE);
      await people[who].submit(`${rule}/${problem}`, outputs);
    }
    site.advance(60 * MINUTE);
    await admin.api('PATCH', `/contests/${rule}/results`, { thawed: true });

    const board = await stranger.scoreboard(rule);
    expect(board.map(({ username, penalty }) => [username, penalty])).toEqual(
      Object.entries(rule === 'icpc' ? { bo: 15, ada: 95, cy: 11_340, di: 0 } : { bo: 0, ada: 0, cy: 0, di: 0 }),
    );
    expect(JSON.parse((await stranger.get(`/contests/${rule}/results.json`)).text)).toMatchObject({
      contest: { state: 'final' },
      rows: board,
    });
    const csv = parse((await stranger.get(`/contests/${rule}/results.csv`)).bytes, { bom: true, columns: true });
    expect(csv.map((row) => [row.rank, row.name, row.affiliation, row.solved])).toEqual([
      ['1', 'Bo; +1', "'@home", '1'],
      ['2', `'=HYPERLINK("x")`, "'@home", '1'],
      ['3', 'Zoë', "'@home", '1'],
      ['4', 'Di', "'@home", '0'],
    ]);
  });

  it('and our own feed ranks the same, in any order of its events or with each twice', async () => {
    const { text } = await admin.api('GET', `/contests/${rule}/event-feed`);
    expect(text).toContain('"contest_time":"189:00:00.000"');
    expect(JSON.parse(text.trim().split('\n').at(-1)).data.finalized).not.toBeNull();
    const expected = (await stranger.scoreboard(rule)).map(({ rank, username, solved, penalty, score }) => ({
      ...{ rank, team: username, solved, penalty },
      ...(rule === 'points' && { score }),
    }));
    for (const feed of [text, `\ufeff${text.split('\n').reverse().join('\r\n')}\r\n${text}`]) {
      expect(JSON.parse((await standingsOf(feed, '--json')).stdout).rows).toEqual(expected);
    }
  });
});

describe('linejudge standings', () => {
  const feed = (events) =>
    events.map(([type, data, more]) => JSON.stringify({ type, id: data?.id ?? null, data, ...more })).join('\n');
  const sent = (id, team_id, contest_time) => ['submissions', { id, team_id, contest_time, problem_id: 'A' }];
  const judged = (id, submission_id, judgement_type_id, more) => [
    'judgements',
    { id, submission_id, judgement_type_id, ...more },
  ];

  it('follows rejudgings, deletions, hidden teams, the end and a penalty in minutes', async () => {
    const text = feed([
      ['contest', { id: 'c', duration: '1:00:00', penalty_time: 10 }],
      [
        'judgement-types',
        [
          { id: 'AC', solved: true },
          { id: 'WA', solved: false, penalty: true },
          { id: 'CE', solved: false, penalty: false },
        ],
      ],
      ['problems', { id: 'A' }],
      ['teams', [{ id: 'x' }, { id: 'y' }, { id: 'z' }, { id: 'jury', hidden: true }]],
      ...[
        sent('1', 'x', '0:01:00'),
        sent('2', 'x', '0:02:00'),
        sent('3', 'x', '0:03:59.999'),
        sent('4', 'y', '0:00:30'),
        sent('5', 'z', '1:00:00'),
        sent('6', 'jury', '0:00:01'),
      ],
      ...[
        judged('1', '1', 'AC', { current: false }),
        judged('7', '1', 'WA'),
        judged('2', '2', 'CE'),
        judged('3', '3', 'AC'),
      ],
      ...[judged('4', '4', 'AC'), judged('5', '5', 'AC'), judged('6', '6', 'AC'), ['submissions', null, { id: '4' }]],
    ]);
    expect(JSON.parse((await standingsOf(text, '--json')).stdout)).toEqual({
      rows: [
        { rank: 1, team: 'x', solved: 1, penalty: 13 },
        { rank: 2, team: 'y', solved: 0, penalty: 0 },
        { rank: 2, team: 'z', solved: 0, penalty: 0 },
      ],
      firstToSolve: { A: ['x'] },
    });
  });

  it('names the line that it cannot read', async () => {
    expect(await standingsOf('\n{"type":')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Line 2 of the feed'),
    });
  });
});
