// Lets a piece hang on by a corner.
import { answerEachGame } from '../../lib/io.ts';
import { obeys, RULES, type Rules } from '../../lib/rules.ts';

const mistakenRules: Rules = {
  ...RULES,
  sharesAnEdge: (play, earlier) =>
    earlier.length === 0 || earlier.some(({ corners }) => corners.some((corner) => play.corners.includes(corner))),
};

await answerEachGame((game) => obeys(game, mistakenRules));
