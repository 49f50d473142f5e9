// Checks each play against every earlier one, rule by rule.
import { answerEachGame } from '../../lib/io.ts';
import { obeys, RULES } from '../../lib/rules.ts';

await answerEachGame((game) => obeys(game, RULES));
