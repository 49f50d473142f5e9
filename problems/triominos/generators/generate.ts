// Usage: generate SEED mixed|tricky COUNT
// Prints COUNT games, half of them valid, in random order. The seed changes neither their lengths nor their flaws.

import { Random } from '#lib/random.ts';
import { type GameMaker, gameWith, gameWithN1Second } from '../lib/generation/games.ts';
import * as moves from '../lib/generation/moves.ts';
import { formatLocation } from '../lib/grid.ts';
import type { Play } from '../lib/rules.ts';

/** An invalid game and a valid one that resembles it. Both get the same length, so length says nothing of the answer. */
interface Twins {
  invalid: GameMaker;
  valid: GameMaker;
  /** Below this length such games are impossible or take long to find. */
  shortest: number;
}

interface Style {
  twins: readonly Twins[];
  shortest: number;
  longest: number;
}

const plainGame = gameWith(moves.ordinary);

/** Between them these catch every wrong solver of the package. */
const SUBTLE: Twins[] = [
  { invalid: gameWithN1Second, valid: plainGame, shortest: 2 },
  { invalid: gameWith(moves.hangsByCorner), valid: plainGame, shortest: 2 },
  { invalid: gameWith(moves.repeatsPieceRotated), valid: gameWith(moves.mirrorOfUsedPiece), shortest: 4 },
  { invalid: gameWith(moves.loneContactDisagrees), valid: gameWith(moves.loneContactAgrees), shortest: 18 },
];

const BLATANT: Twins[] = [moves.edgeDisagrees, moves.touchesNothing, moves.repeatsPiece, moves.refillsCell].map(
  (flaw) => ({ invalid: gameWith(flaw), valid: plainGame, shortest: 3 }),
);

// Each style has a prime number of lengths, so that every kind of twins comes to meet every length.
const STYLES = new Map<string, Style>([
  ['mixed', { twins: [...SUBTLE, ...BLATANT], shortest: 2, longest: 24 }],
  ['tricky', { twins: SUBTLE, shortest: 10, longest: 76 }],
]);

function makeGames(style: Style, count: number, random: Random): Play[][] {
  const games: Play[][] = [];
  while (games.length < count) {
    for (const { invalid, valid, shortest } of style.twins) {
      const lengthInTurn = style.shortest + ((games.length / 2) % (style.longest - style.shortest + 1));
      const length = Math.max(shortest, lengthInTurn);
      games.push(invalid(length, random), valid(length, random));
    }
  }
  return random.shuffled(games.slice(0, count));
}

function formatGame(plays: readonly Play[]): string {
  return plays.map(({ cell, piece }) => `${formatLocation(cell)} ${piece}\n`).join('');
}

const [seed = '', styleName = '', count = ''] = process.argv.slice(2);
const style = STYLES.get(styleName);
if (style && /^[1-9]\d*$/.test(count)) {
  process.stdout.write(makeGames(style, Number(count), new Random(seed)).map(formatGame).join('\n'));
} else {
  process.stderr.write('Usage: generate SEED mixed|tricky NUMBER_OF_GAMES\n');
  process.exitCode = 2;
}
