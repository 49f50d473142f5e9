// Counts a trapped pyramid of either player.
import { answerEachPosition } from '../../lib/io.ts';
import { trapsOwnPyramid } from '../../lib/slips.ts';

answerEachPosition(trapsOwnPyramid);
