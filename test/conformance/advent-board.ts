import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { POINT } from '../../common/verdict.ts';
import { Board } from '../../server/domain/standings/board.ts';
import { icpcCell } from '../../server/domain/standings/icpc.ts';
import { stars } from '../../server/domain/standings/stars.ts';

const PARTS = Array.from({ length: 50 }, (_, index) => [1 + (index >> 1), 1 + (index % 2)]);

export const adventBoard = {
  name: "An Advent of Code board's local scores",
  async run(folder) {
    const path = join(folder, 'aoc-board.json');
    const members = existsSync(path) ? Object.values(JSON.parse(readFileSync(path, 'utf8')).members) : [];
    const board = new Board(stars, PARTS.length);
    for (const { name, completion_day_level: days } of members) {
      const times = PARTS.map(([day, part]) => days[day]?.[part]?.get_star_ts);
      const cells = times.map((at) => (at ? icpcCell([{ at: 1000 * at, kind: 'solved' }], 0) : null));
      board.set({ username: name, name, affiliation: '' }, cells);
    }
    return members.map(({ name, local_score: expected }) => {
      const score = board.rowOf(name).score / POINT;
      return { name, disagreement: score === expected ? null : `expected ${expected}, got ${score}` };
    });
  },
};
