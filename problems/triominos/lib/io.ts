import { text } from 'node:stream/consumers';

export type WrittenGame = readonly { location: string; piece: string }[];

function readGame(lines: string): WrittenGame {
  return lines.split('\n').map((line) => {
    const [location = '', piece = ''] = line.split(/ +/);
    return { location, piece };
  });
}

/** Reads a valid input from stdin and prints the verdict on each game, as team 0. */
export async function answerEachGame(isValid: (game: WrittenGame) => boolean): Promise<void> {
  const lines = (await text(process.stdin)).trim().split('\n');
  const tidyInput = lines.map((line) => line.trim()).join('\n');
  const verdicts = tidyInput.split('\n\n').map((game) => (isValid(readGame(game)) ? 'valid' : 'invalid'));
  process.stdout.write(`Program 6 by team 0\n${verdicts.join('\n')}\nEnd of program 6 by team 0\n`);
}
