// Plays every move of player one, and looks for a trapped pyramid of player two after each.
import { answerEachPosition } from '../../lib/io.ts';
import { canTrap } from '../../lib/rules.ts';

answerEachPosition(canTrap);
