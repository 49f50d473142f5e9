// Notices a repeated piece only when it is written the same way.
import { answerEachGame } from '../../lib/io.ts';
import { obeys, RULES, type Rules } from '../../lib/rules.ts';

const mistakenRules: Rules = {
  ...RULES,
  pieceIsNew: (play, earlier) => !earlier.some(({ piece }) => piece === play.piece),
};

await answerEachGame((game) => obeys(game, mistakenRules));
