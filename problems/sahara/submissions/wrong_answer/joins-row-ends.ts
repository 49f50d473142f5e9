// Takes consecutive numbers for neighbours, even where one row ends and the next begins.
import { answerEachPosition } from '../../lib/io.ts';
import { joinsRowEnds } from '../../lib/slips.ts';

answerEachPosition(joinsRowEnds);
