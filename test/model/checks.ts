// Holds what the judge shows each viewer equal to the model.

import { expect } from 'vitest';
import { bestValue, cellOf, fieldOf, isAgainstBest, pointsOf, resultOf, scoreboardOf } from './ranking.ts';
import { isWithheld, mayOpen, rankedUploads, seesScoreboard } from './schedule.ts';

const about = (number) => number && expect.closeTo(number, 4);
const wordsOn = ({ text }) => text.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
const byName = (rows) => Object.fromEntries(rows.map(({ name, ...row }) => [name, row]));

async function checkScoreboard({ contest }, client, viewer) {
  const { status, body } = await client.api('GET', `/contests/${contest.slug}/scoreboard`);
  expect(status, `the scoreboard for ${viewer}`).toBe(seesScoreboard(contest, viewer) ? 200 : 403);
  if (status !== 200) return;
  const shown = body.rows.map(({ name, rank, score, solved, penalty, problems }) => ({
    ...{ name, rank, score, solved, penalty },
    cells: problems.map((cell) => [cell.score, cell.minute, cell.pending > 0]),
  }));
  const rows = scoreboardOf(contest, viewer === 'staff' ? viewer : 'public');
  const expected = rows.map(({ name, rank, score, solved, penalty, cells }) => ({
    ...{ name, rank, score: about(score), solved, penalty },
    cells: cells.map((cell) => [
      about(cell.score),
      cell.solvedAt && Math.floor(cell.solvedAt / 60_000),
      cell.isPending,
    ]),
  }));
  expect(byName(shown), `the scoreboard for ${viewer}`).toEqual(byName(expected));
}

export async function checkScoreboards(game) {
  await checkScoreboard(game, game.clients.admin, 'staff');
  await checkScoreboard(game, game.clients.visitor, 'visitor');
  await checkScoreboard(game, game.clients.ada, 'contestant');
}

async function checkProblem({ dice, contest, clients }, who, problem) {
  const client = clients[dice.pick(who.members)];
  const path = `/contests/${contest.slug}/problems/${problem.slug}`;
  const { status, body } = await client.api('GET', path);
  const what = `${problem.slug} for ${who.name}`;
  expect(status, what).toBe(mayOpen(contest, who, problem) ? 200 : 403);
  if (status !== 200) return;
  const cell = cellOf(contest, who, problem, 'owner');
  const isHeld = isWithheld(contest, problem) && !contest.isReleased;
  const knowsPoints =
    cell.standing &&
    contest.settings.rule !== 'value' &&
    !isHeld &&
    (seesScoreboard(contest, 'contestant') || !isAgainstBest(contest, problem));
  const isPractised = (name) =>
    who.uploads.some(
      ({ slug, wasInTime, isSetAside, outputs }) =>
        slug === problem.slug && !wasInTime && !isSetAside && outputs[name]?.verdict === 'accepted',
    );
  const expected = Object.keys(problem.tests).map((name) => {
    const output = cell.standing?.[name];
    const best = output && bestValue(problem, name, [...fieldOf(contest, problem, 'public'), cell]);
    return {
      name,
      solved: cell.passed.includes(name) || (!isHeld && isPractised(name)),
      points: knowsPoints ? about(output ? pointsOf(contest, problem, name, output, best) : 0) : null,
      ...(output && { value: output.value }),
    };
  });
  expect(body.tests, what).toMatchObject(expected);
  const page = wordsOn(await client.get(path));
  if (!isHeld)
    expect(page, what).toMatch(new RegExp(` ${cell.passed.length} of ${expected.length} (accepted|valid)\\. `));
  const shownScore = /You have ([\d.,]+) point/.exec(page)?.[1].replaceAll(',', '');
  if (knowsPoints) expect(Number(shownScore ?? 0), what).toEqual(about(cell.score));
  else expect(shownScore, what).toBeUndefined();
}

async function checkGradebook({ contest, clients }) {
  const { text } = await clients.admin.api('GET', `/contests/${contest.slug}/gradebook.csv`);
  const rows = text
    .replaceAll('"', '')
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(','));
  const expected = contest.contestants.flatMap((who) => {
    const marks = contest.settings.problems.map((problem) => cellOf(contest, who, problem, 'staff').score);
    return who.members.map((member) => [member, [...marks, marks.reduce((sum, mark) => sum + mark)].map(about)]);
  });
  expect(
    Object.fromEntries(rows.map(([name, , , ...marks]) => [name, marks.map((mark) => (mark ? Number(mark) : null))])),
    'the gradebook',
  ).toEqual(Object.fromEntries(expected));
}

async function checkStatistics({ contest, clients }, problem) {
  const { text } = await clients.admin.get(`/admin/contests/${contest.slug}/statistics?problem=${problem.slug}`);
  const shown = [...text.matchAll(/<th scope="row">(\w+)<\/th>\s*<td>(\d+)<\/td>\s*<td>(\d+)</g)].map((row) =>
    row.slice(1).join(' '),
  );
  const ranked = contest.contestants.filter(({ isHidden }) => !isHidden);
  const expected = Object.keys(problem.tests).map((test) => {
    const solved = ranked.filter((who) => resultOf(contest, who, problem, 'staff').passed.includes(test));
    const tried = ranked.filter((who) => rankedUploads(contest, who, problem).some(({ outputs }) => outputs[test]));
    return `${test} ${solved.length} ${tried.length}`;
  });
  expect(shown, `the statistics of ${problem.slug}`).toEqual(expected);
}

export async function checkEverything(game) {
  await checkScoreboards(game);
  await checkGradebook(game);
  for (const problem of game.contest.settings.problems) {
    await checkStatistics(game, problem);
    for (const who of game.contest.contestants) await checkProblem(game, who, problem);
  }
}
