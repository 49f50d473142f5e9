import { countWhile } from '../../../common/count-while.ts';
import * as format from '../../../common/format.ts';
import * as said from '../../../common/words/quantities.ts';
import { joined, say } from '../../../common/words/say.ts';
import { icpc, icpcCell } from './icpc.ts';
import { points } from './points.ts';
import type { Cell, Field, Rule } from './rule.ts';
import { foldTries } from './tries.ts';

/** Of N contestants, the first to solve gets N points, and each other gets N minus the number who solved earlier. */
function acrossField(field: Field): (cell: Cell) => Cell {
  const times = Float64Array.from(field.cells().flatMap(({ solvedAt }) => solvedAt ?? [])).sort();
  return (cell) => {
    const { solvedAt: at } = cell;
    if (at === null) return cell;
    const score = cell.score * (field.size - countWhile(times.length, (place) => (times[place] as number) < at));
    return { ...cell, score, steps: [{ at, score }] };
  };
}

export const stars: Rule = {
  ...icpc,
  tunedTo: () => stars,
  cell(submissions, facts) {
    const cell = icpcCell(foldTries(submissions, facts), 0);
    return { ...cell, penalty: 0, score: cell.score * facts.weight };
  },
  acrossField,
  compare: (a, b) => b.score - a.score,
  adjusts: 'score',
  totals: [...points.totals, { heading: say('Stars'), of: ({ solved }) => `${solved}` }],
  showCell: (cell, isFirstSolve, decimals) =>
    cell.solvedAt === null
      ? icpc.showCell(cell, false, decimals)
      : {
          kind: isFirstSolve ? 'first' : 'solved',
          main: joined(['★', said.earnedScore(cell.score, decimals)], ' '),
          small: format.duration(cell.solvedAt),
        },
  showOwnCell: (cell) =>
    cell.solvedAt === null
      ? icpc.showOwnCell(cell)
      : { kind: 'accepted', text: say('Solved, for {points}', { points: said.earnedPoints(cell.score) }) },
  words: {
    choice: 'Stars: more points for solving sooner',
    goal: icpc.words.goal,
    legend: say('★ solved, with its points and time · ✗ wrong tries'),
    explanation: say(
      'With N contestants, the first to solve a problem gets N points, the next N − 1, and so on. Wrong tries cost no points.',
    ),
    progress: points.words.progress,
  },
  exported: points.exported,
  feed: points.feed,
};
