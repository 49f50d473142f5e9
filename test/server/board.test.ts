import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { VERDICTS } from '../../common/verdict.ts';
import { planReveal } from '../../server/domain/exports/reveal.ts';
import { Board } from '../../server/domain/standings/board.ts';
import { fieldOf } from '../../server/domain/standings/counted-results.ts';
import { masked } from '../../server/domain/standings/freeze.ts';
import { groupedScore } from '../../server/domain/standings/grouped-score.ts';
import { totalOf } from '../../server/domain/standings/rule.ts';
import { RULES } from '../../server/domain/standings/rules.ts';

const PROBLEMS = [0, 1];
const facts = {
  secret: new Map([
    [1, ''],
    [2, ''],
  ]),
  tests: [1, 2].map((id) => ({ id, versionId: 1, target: id === 1 ? 2 : null })),
  groups: [],
  objective: 'min',
  weight: 3,
  counts: 'best',
  secretIn: () => [1, 2],
  requiredOfAll: new Map(),
};

const anyOutput = fc
  .record({
    testCaseId: fc.constantFrom(1, 2),
    verdict: fc.constantFrom(null, 'accepted', 'accepted', ...VERDICTS),
    value: fc.nat(6),
  })
  .map((output) => ({
    ...output,
    versionId: 1,
    repeated: false,
    score: { accepted: 2, partial: 1 }[output.verdict] ?? 0,
  }));
const anyContest = fc
  .array(
    fc.record({
      who: fc.constantFrom(...'abcdef'),
      problem: fc.constantFrom(...PROBLEMS),
      at: fc.nat(8).map((halfMinutes) => halfMinutes * 30_000),
      outputs: fc.uniqueArray(anyOutput, { minLength: 1, selector: ({ testCaseId }) => testCaseId }),
    }),
    { maxLength: 40, size: 'max' },
  )
  .map((submissions) => submissions.map((submission, id) => ({ ...submission, id, revisionId: 1, attempt: null })));

function cellsOf(rule, submissions, who) {
  const sent = PROBLEMS.map((problem) => submissions.filter((one) => one.who === who && one.problem === problem));
  return sent.map((own) => (own.length > 0 ? rule.cell(own, facts) : null));
}

/** Feeds a board one result at a time, reading its totals in between as pages would. */
function boardOf(rule, arrivals) {
  const board = new Board(rule, PROBLEMS.length);
  const known = new Map();
  for (const submission of arrivals) {
    known.set(submission.id, submission);
    board.set(
      { id: submission.who, username: submission.who, name: submission.who, affiliation: '' },
      cellsOf(rule, [...known.values()], submission.who),
    );
    for (const problem of PROBLEMS) board.problemTotal(problem);
  }
  return board;
}

/** The standings, worked out plainly from all the results at once. */
function plainStandings(rule, submissions) {
  const own = [...new Set(submissions.map(({ who }) => who))]
    .sort()
    .map((who) => ({ who, cells: cellsOf(rule, submissions, who) }));
  const steps = PROBLEMS.map((problem) =>
    rule.acrossField?.(
      fieldOf(
        own.flatMap(({ cells }) => cells[problem] ?? []),
        own.length,
      ),
    ),
  );
  const rows = own.map(({ who, cells }) => ({
    who,
    cells: cells.map((cell, problem) => cell && (steps[problem]?.(cell) ?? cell)),
  }));
  const rankOf = ({ cells }) =>
    1 + rows.filter((other) => rule.compare(totalOf(other.cells), totalOf(cells)) < 0).length;
  const totals = PROBLEMS.map((problem) => {
    const cells = rows.map((row) => row.cells[problem]).filter(Boolean);
    const solves = cells.flatMap(({ solvedAt }) => solvedAt ?? []);
    const isSettled =
      solves.length > 0 && !cells.some((cell) => cell.pending && cell.firstPendingAt < Math.min(...solves));
    return { solved: solves.length, tried: cells.length, firstSolvedAt: isSettled ? Math.min(...solves) : null };
  });
  return { rows: rows.map((row) => [rankOf(row), row.who, row.cells]).sort(([a], [b]) => a - b), totals };
}

describe.each(Object.entries(RULES))('the board under %s', (_name, rule) => {
  it('equals the plain standings, whatever order results arrive in and however often', () => {
    const arrivals = anyContest.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray([...all, ...all], { minLength: 2 * all.length })),
    );
    fc.assert(
      fc.property(arrivals, ([all, shuffled]) => {
        const board = boardOf(rule, [...all.flatMap((submission) => masked(submission, 0)), ...shuffled]);
        const rows = board.rows.map((row) => [board.rankOf(row), row.username, row.cells]);
        expect({ rows, totals: PROBLEMS.map((problem) => board.problemTotal(problem)) }).toEqual(
          plainStandings(rule, all),
        );
      }),
      { seed: 11, numRuns: 150 },
    );
  });

  it('is revealed from the frozen board to the final one, from any place', async () => {
    await fc.assert(
      fc.asyncProperty(anyContest, fc.integer({ min: 1, max: 7 }), async (all, top) => {
        const final = boardOf(rule, all);
        const { rows, steps } = await planReveal(
          boardOf(
            rule,
            all.flatMap((submission) => masked(submission, 120_000)),
          ),
          final,
          top,
        );
        for (const { at, opened } of steps.filter((step) => step.opened)) {
          rows.splice(at, 1);
          rows.splice(opened.to, 0, opened.row);
        }
        const places = steps.filter((step) => !step.opened).map(({ place }) => place);
        expect(places.reverse()).toEqual(final.rows.slice(0, top).map((row) => final.rankOf(row)));
        const shown = ({ ownCells: _, ...row }) => row;
        expect(rows.map(shown)).toEqual(final.rows.slice(0, top).map(shown));
      }),
      { seed: 12, numRuns: 150 },
    );
  });
});

describe('groups', () => {
  const secret = new Map([
    [1, 'easy'],
    [2, 'easy'],
    [3, 'hard/a'],
    [4, 'hard/b'],
    [5, ''],
  ]);
  const score = (results, groups) =>
    groupedScore(
      new Map(Object.entries(results).map(([id, points]) => [Number(id), { score: points, accepted: points === 10 }])),
      {
        secret,
        groups: groups.map(([name, aggregation, requires = []]) => ({ name, aggregation, requires })),
      },
    );

  it.each([
    ['sum by default', { 1: 10, 3: 4, 5: 1 }, [], 15],
    ['min', { 1: 10, 2: 4 }, [['easy', 'min']], 4],
    ['pass-fail, short of full', { 1: 10, 2: 4 }, [['easy', 'pass-fail']], 0],
    ['pass-fail, in full', { 1: 10, 2: 10 }, [['easy', 'pass-fail']], 10],
    ['nested', { 3: 10, 4: 4 }, [['hard', 'avg']], 7],
    ['a requirement not met', { 1: 10, 3: 10 }, [['hard', 'max', ['easy']]], 10],
  ])('%s', (_case, results, groups, expected) => expect(score(results, groups)).toBe(expected));
});
