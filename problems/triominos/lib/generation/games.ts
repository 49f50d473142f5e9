import type { Random } from '#lib/random.ts';
import type { Play } from '../rules.ts';
import { type Move, ordinary } from './moves.ts';
import { Table } from './table.ts';

export type GameMaker = (length: number, random: Random) => Play[];

/** Enough to find a place for the last of the 76 pieces. A table that is still stuck is abandoned. */
const TRIES_FOR_ORDINARY_PLAY = 500;
const TRIES_FOR_SPECIAL_PLAY = 20;

function tryMove(move: Move, table: Table, tries: number): Play | undefined {
  for (let tried = 0; tried < tries; tried++) {
    const play = move(table);
    if (play) return play;
  }
  return undefined;
}

function tryGame(special: Move, length: number, random: Random): Play[] | undefined {
  const table = new Table(random);
  const earliestTurn = 1 + random.below(length - 1);
  let specialWasPlayed = false;
  while (table.plays.length < length) {
    const isDue: boolean = !specialWasPlayed && table.plays.length >= earliestTurn;
    const specialPlay: Play | undefined = isDue ? tryMove(special, table, TRIES_FOR_SPECIAL_PLAY) : undefined;
    specialWasPlayed ||= specialPlay !== undefined;
    const play = specialPlay ?? tryMove(ordinary, table, TRIES_FOR_ORDINARY_PLAY);
    if (!play) return undefined;
    table.place(play);
  }
  return specialWasPlayed ? table.plays : undefined;
}

/** Games of ordinary plays with one special play somewhere among them. Play goes on after it, even if it is illegal. */
export function gameWith(special: Move): GameMaker {
  return (length, random) => {
    for (;;) {
      const game = tryGame(special, length, random);
      if (game) return game;
    }
  };
}

/** A valid game with its first two plays swapped, which breaks no rule but the first. */
export const gameWithN1Second: GameMaker = (length, random) => {
  const plays = gameWith(ordinary)(length, random);
  return [...plays.slice(0, 2).reverse(), ...plays.slice(2)];
};
