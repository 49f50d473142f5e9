// Takes a mirror image for the same piece, as sorting the digits would.

import { answerEachGame } from '../../lib/io.ts';
import { isSamePiece, mirrorImage } from '../../lib/pieces.ts';
import { obeys, RULES, type Rules } from '../../lib/rules.ts';

const mistakenRules: Rules = {
  ...RULES,
  pieceIsNew: (play, earlier) =>
    !earlier.some(({ piece }) => isSamePiece(play.piece, piece) || isSamePiece(play.piece, mirrorImage(piece))),
};

await answerEachGame((game) => obeys(game, mistakenRules));
