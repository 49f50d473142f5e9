import { afterAll, expect, it } from 'vitest';
import { POINT } from '../../common/verdict.ts';
import { plainPoints } from '../../server/domain/standings/points.ts';
import { RULES } from '../../server/domain/standings/rules.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

// Those who solve a problem share its 60 points, so a score depends on the field, and falls.
RULES.shared = {
  ...plainPoints,
  acrossField(field) {
    const solvers = field.cells().filter(({ solvedAt }) => solvedAt !== null).length;
    return (cell) => ({ ...cell, score: cell.solvedAt === null ? 0 : (60 * POINT) / solvers });
  },
};
afterAll(() => delete RULES.shared);

const site = await judgeForFile();
const { admin, stranger, iso } = site;
const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => admin.newContestant(name)));
await makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' } });
await site.newContest('cup', ['p'], { freeze: iso(60) });
site.app.db.run("UPDATE contests SET rule = 'shared' WHERE slug = 'cup'");

const scoresFor = async (who) => (await who.scoreboard('cup')).map(({ rank, score }) => `${rank}: ${score}`);
const ownScoreOf = async (who) => /You have (\d+)/.exec((await who.get('/contests/cup/problems/p')).text)[1];

it('lowers a score when another contestant does well', async () => {
  await ada.submit('cup/p', { a: '1' });
  await bo.submit('cup/p', { a: '2' });
  expect(await scoresFor(stranger)).toEqual(['1: 60', '2: 0']);
  site.advance(MINUTE);
  await bo.submit('cup/p', { a: '1' });
  expect(await scoresFor(stranger)).toEqual(['1: 30', '2: 30']);
});

it("lays a contestant's own frozen result over the public field, and nobody else's", async () => {
  site.advance(60 * MINUTE);
  await cy.submit('cup/p', { a: '1' });
  expect(await scoresFor(admin)).toEqual(['1: 20', '2: 20', '3: 20']);
  expect(await scoresFor(stranger)).toEqual(['1: 30', '2: 30', '3: 0']);
  expect([await ownScoreOf(ada), await ownScoreOf(cy)]).toEqual(['30', '30']);
});
