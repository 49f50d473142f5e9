// Lets a game start anywhere.
import { answerEachGame } from '../../lib/io.ts';
import { obeys, RULES, type Rules } from '../../lib/rules.ts';

const mistakenRules: Rules = {
  ...RULES,
  startsAtN1: () => true,
};

await answerEachGame((game) => obeys(game, mistakenRules));
