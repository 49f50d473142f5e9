// Forgets that player two's own pyramids block too.
import { answerEachPosition } from '../../lib/io.ts';
import { onlyPlayerOneBlocks } from '../../lib/slips.ts';

answerEachPosition(onlyPlayerOneBlocks);
