// Lets the move be made with a pyramid of player two.
import { answerEachPosition } from '../../lib/io.ts';
import { movesOpponent } from '../../lib/slips.ts';

answerEachPosition(movesOpponent);
