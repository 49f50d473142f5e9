import { expect, it } from 'vitest';
import { Backlog } from '../../server/base/queue/share-lane.ts';
import { startJudging } from '../../server/domain/judging/judgings.ts';
import { visualiserFaultsOf } from '../../server/domain/problems/visualiser-faults.ts';
import { makeHeuristicProblem } from '../support/heuristic.ts';
import { judgeForFile } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, app } = site;
const { db } = app;
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));

async function newRound(slug, files = {}) {
  const draws = '#!/bin/sh\n[ "$(cat)" -gt 700 ] && sleep 30; echo "<svg/>" > "$3teamimage.svg"';
  await makeHeuristicProblem(site, slug, 1, { 'output_visualizer/run': draws, ...files });
  await site.newContest(slug, [slug], { rule: 'relative' });
}

await newRound('slow');
const sendSlow = async (who, value) => (await who.submit('slow/slow', { '0000': value })).id;
const [first, second, bos] = [await sendSlow(ada, '701'), await sendSlow(ada, '702'), await sendSlow(bo, '703')];
const DRAWINGS = "FROM jobs JOIN judgings j ON j.id = subject_id WHERE kind = 'drawing'";

function nextIn(lane) {
  const backlog = new Backlog(db, lane, true);
  const sql = 'SELECT submission_id FROM jobs JOIN judgings j ON j.id = subject_id WHERE key = ?';
  return backlog.unsent(backlog.workloads()[0], [], 10).map((key) => db.number(sql, key));
}

it('a contestant has one drawing under way, which holds up no verdict even in the same lane', () => {
  expect(nextIn('pictures')).toEqual([first, bos]);
  const inOneLane = () => {
    startJudging(app, second);
    db.run("UPDATE jobs SET lane = 'apart' WHERE owner_id IS NOT NULL");
    throw new Error(`${nextIn('apart')}`);
  };
  expect(() => db.transaction(inOneLane)).toThrow(`${[first, bos, second]}`);
});

it('a drawing is dropped when its judging is replaced, or its account erased', async () => {
  const drawn = () => db.column(`SELECT submission_id ${DRAWINGS} ORDER BY jobs.id`);
  db.transaction(() => {
    startJudging(app, first);
    startJudging(app, first);
  });
  expect(drawn()).toEqual([second, bos]);
  await expect.poll(() => db.exists("SELECT 1 FROM jobs WHERE kind = 'judging'")).toBe(false);
  expect(drawn()).toEqual([second, bos, first]);
  for (const name of ['ada', 'bo']) await admin.api('DELETE', `/users/${name}`);
  expect([drawn(), db.exists('SELECT 1 FROM judgings WHERE drawing')]).toEqual([[], false]);
});

it('a checker that fails on its second run is reported to staff', async () => {
  const checker = '#!/bin/sh\n[ $(nice) = 19 ] && exit 7; echo 5 > "$3score.txt"; exit 42';
  await newRound('moody', { 'output_validator/run': checker });
  const { id, verdict } = await (await admin.newContestant('cy')).submit('moody/moody', { '0000': '5' });
  expect(verdict).toBe('accepted');
  await expect
    .poll(() => [...visualiserFaultsOf(app, id).values()])
    .toEqual([expect.stringMatching(/^The visualiser could not be run\. The checker .*code 7/)]);
});
