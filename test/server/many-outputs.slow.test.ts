import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { makeHeuristicProblem, outputsFor } from '../support/heuristic.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { zipOf } from '../support/zip.ts';

const CASES = 20;
const site = await judgeForFile({ LINEJUDGE_RUN_SECONDS: '4' });
const { admin } = site;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));
const wordsOn = ({ text }) => text.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
const sending = (who, slug, outputs) =>
  who.api('POST', `/contests/${slug}/problems/${slug}/submissions`, multipart(outputs));

async function newRound(slug, settings = {}, files = {}) {
  await makeHeuristicProblem(site, slug, CASES, files);
  await site.newContest(slug, [slug], { rule: 'relative', ...settings });
}

it('an output that crashes or hangs the checker costs only that output', async () => {
  await newRound('faults');
  const { outputs } = await ada.submit('faults/faults', outputsFor(CASES, 7, { '0003': 'crash', '0011': 'hang' }));
  expect(outputs.filter(({ value }) => value !== 7).map(({ test, verdict }) => [test, verdict])).toEqual([
    ['0003', 'judge-error'],
    ['0011', 'judge-error'],
  ]);
});

it('a long upload shows its progress unless verdicts are withheld, and another contest gets its turn meanwhile', async () => {
  await newRound('slow');
  await newRound('blind', { verdicts: 'after-end' });
  const { id } = (await sending(ada, 'slow', outputsFor(CASES, 'wait 2'))).body;
  const hidden = (await sending(bo, 'blind', outputsFor(CASES, 'wait 2'))).body.id;
  const progressOf = async (who, one) => (await who.api('GET', `/submissions/${one}`)).body.progress;
  await expect.poll(async () => (await progressOf(ada, id)).done).toBeGreaterThan(0);
  for (const page of ['/contests/slow/problems/slow', `/submissions/${id}`])
    expect((await ada.get(page)).text).toMatch(/[1-9]\d* of 20 judged/);
  expect([await progressOf(bo, hidden), await progressOf(admin, hidden)]).toEqual([undefined, expect.anything()]);
  expect((await bo.get('/contests/blind/problems/blind')).text).not.toContain('of 20 judged');

  expect((await bo.submit('faults/faults', outputsFor(CASES, 9))).verdict).toBe('accepted');
  expect((await progressOf(ada, id)).done).toBeLessThan(CASES);
  for (const slug of ['slow', 'blind']) await admin.api('DELETE', `/contests/${slug}`);
});

it('a visualiser runs after the verdict, at the lowest priority, and its picture is waited for', async () => {
  const draws = '#!/bin/sh\nsleep 2; echo "<svg>$(cat "$3score.txt") $(nice)</svg>" > "$3teamimage.svg"';
  await newRound('drawn', {}, { 'output_visualizer/run': draws });
  const { id, drawing, outputs } = await ada.submit('drawn/drawn', { '0000': '5', '0001': '6' });
  expect([drawing, outputs[0].value, outputs[0].picture]).toEqual([true, 5, undefined]);
  expect((await ada.api('GET', `/submissions/${id}/pictures/0001`)).text).toBe('<svg>6 19</svg>\n');
  expect((await ada.api('GET', `/submissions/${id}`)).body).not.toHaveProperty('drawing');

  const { id: next } = await ada.submit('drawn/drawn', { '0000': '4' });
  await ada.api('GET', `/submissions/${next}/pictures/0000`);
  expect((await ada.get(`/submissions/${next}`)).text).toMatch(
    new RegExp(`/${next}/pictures/0000.*value 4.*/${id}/pictures/0000.*value 5`, 's'),
  );
  await ada.submit('drawn/drawn', { '0000': '3' });
  await admin.api('DELETE', '/contests/drawn/contestants/ada');
  expect(site.app.db.number("SELECT count(*) FROM jobs WHERE kind = 'drawing'")).toBe(0);
});

describe('the pages of a contest with many test cases', async () => {
  await newRound('tour', { freeze: site.iso(60) });
  const first = await ada.submit('tour/tour', outputsFor(CASES, 200, { '0007': 'x' }));
  await bo.submit('tour/tour', outputsFor(CASES, 200, { '0002': '50', '0004': '150' }));
  site.advance(10 * MINUTE);
  const second = await ada.submit('tour/tour', outputsFor(CASES, 200, { '0005': '100', '0006': '250', '0007': 'y' }));
  const rowsOn = ({ text }, kind) =>
    [...text.matchAll(new RegExp(`<tr id="${kind}-(\\d+)`, 'g'))].map(([, name]) => name);

  it('put the drop zone first, and the test cases with the most to gain', async () => {
    const page = await ada.get('/contests/tour/problems/tour');
    expect(page.text.match(/type="file"/g)).toHaveLength(1);
    expect(page.text.indexOf('id="drop-zone"')).toBeLessThan(page.text.indexOf('id="tests"'));
    expect(rowsOn(page, 'test').slice(0, 4)).toEqual(['0007', '0002', '0004', '0000']);
    expect(rowsOn(await ada.get('/contests/tour/problems/tour?sort=name'), 'test')[0]).toBe('0000');
  });

  it('open a submission with its total and its own gain, and compare it case by case', async () => {
    const page = await ada.get(`/submissions/${second.id}`);
    expect(wordsOn(page)).toMatch(
      /Total 3,750 Points gained \+50 Valid 19 of 20 .*Better: 1\. Worse: 1\. The same: 17/,
    );
    expect(rowsOn(page, 'case').slice(0, 3)).toEqual(['0007', '0006', '0005']);
    expect(wordsOn(page)).toContain('That is no number.');
    expect(wordsOn(await ada.get(`/submissions/${first.id}?with=${second.id}&test=0006`))).toMatch(
      /Total 3,800 Points gained \+1,750 .* 0006 200 250 −50 .* 0006 Valid value 200/,
    );
    const bos = site.app.db.number(
      "SELECT s.id FROM submissions s JOIN users u ON u.id = sender_id WHERE username = 'bo' ORDER BY s.id DESC",
    );
    expect(wordsOn(await ada.get(`/submissions/${second.id}?with=${bos}`))).not.toContain('0002 200 50');
  });

  it('compare it with what came before, and give each its own gain', async () => {
    expect(wordsOn(await ada.get(`/submissions/${first.id}`))).toContain('Better: 0. Worse: 0. The same: 0');
    const gainOf = async ({ id }) => (await ada.api('GET', `/submissions/${id}`)).body.gain;
    expect([await gainOf(first), await gainOf(second)]).toEqual([1750, 50]);
  });

  it('chart the leaders over time, without what is frozen', async () => {
    const lines = async (who) => (await who.get('/contests/tour/scoreboard')).text.match(/d="M70 216[^"]*V[^"]*"/g);
    const before = await lines(ada);
    expect(before.map((line) => line.match(/V/g).length).sort()).toEqual([1, 2]);
    site.advance(60 * MINUTE);
    await ada.submit('tour/tour', outputsFor(CASES, 10));
    expect(await lines(ada)).toEqual(before);
    await admin.api('PATCH', '/contests/tour', { freeze: null });
    expect(await lines(ada)).not.toEqual(before);
  });

  it('take the test cases that were picked for a zip’s files', async () => {
    const files = [await zipOf({ 'out/b1.txt': '8', 'out/b2.txt': '9', 'out/0001.txt': '7' }), 'out.zip'];
    const send = (_assigned) => sending(bo, 'tour', { files, _assigned });
    expect((await send('{')).status).toBe(400);
    const { outputs } = await bo.verdictOf(await send('[["out/b1.txt", ""], ["out/b2.txt", "0003"]]'));
    expect(outputs.map(({ test, value }) => [test, value])).toEqual([
      ['0001', 7],
      ['0003', 9],
    ]);
  });
});

it('a submission’s page leaves samples out of its tally, and out of what it can be compared with', async () => {
  await newRound('sampled', {}, { 'data/sample/example.in': '1\n' });
  const sample = await ada.submit('sampled/sampled', { example: '3' });
  const { id } = await ada.submit('sampled/sampled', outputsFor(CASES, 9, { example: '4' }));
  const words = wordsOn(await ada.get(`/submissions/${id}`));
  expect(words).toContain('Valid 20 of 20');
  expect(words).not.toContain(`No. ${sample.id}`);
});

it.each(['value', 'stars', 'points'])('the scoreboard has a chart under %s', async (rule) => {
  await newRound(rule, { rule });
  for (const value of [9, 8]) await ada.submit(`${rule}/${rule}`, outputsFor(CASES, value));
  expect((await ada.get(`/contests/${rule}/scoreboard`)).text).toMatch(
    /class="line line-0" d="M\d+ \d+(H\d+V\d+)+H765"/,
  );
});
