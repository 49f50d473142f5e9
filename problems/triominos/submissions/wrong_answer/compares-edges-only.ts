// Compares digits across shared edges, and misses pieces that meet at a corner only.
import { areNeighbours } from '../../lib/grid.ts';
import { answerEachGame } from '../../lib/io.ts';
import { agreeWhereTheyMeet, obeys, RULES, type Rules } from '../../lib/rules.ts';

const mistakenRules: Rules = {
  ...RULES,
  cornersAgree: (play, earlier) =>
    earlier.every((other) => !areNeighbours(play.cell, other.cell) || agreeWhereTheyMeet(play, other)),
};

await answerEachGame((game) => obeys(game, mistakenRules));
