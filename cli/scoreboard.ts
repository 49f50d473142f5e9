import { count, number, value } from '../common/format.ts';
import { type BoardAround, boardAround } from './contestant/board-around.ts';
import { chooseContest, type ProblemOptions } from './contestant/chosen-problem.ts';
import { get } from './contestant/judge-api.ts';
import { savedLogin } from './contestant/saved-login.ts';
import { harmless } from './terminal-text.ts';

type Columns = Record<string, (row: BoardAround['rows'][number]) => string>;

const shownScore = ({ score }: BoardAround['rows'][number]): string => (score === null ? '–' : value(score));

const shownValid = ({ valid }: BoardAround['rows'][number]): string =>
  valid ? `${number(valid.done)} of ${number(valid.all)}` : '–';

function totalsUnder(rule: string, rows: BoardAround['rows']): Columns {
  if (rule === 'icpc') return { Solved: ({ solved }) => number(solved), Penalty: ({ penalty }) => number(penalty) };
  if (rule !== 'value') return { Score: shownScore };
  return { ...(rows.some(({ valid }) => valid) && { Valid: shownValid }), Value: shownScore };
}

/** Prints the rows around one's own. Names come last, as no terminal agrees on their width. */
export async function scoreboard(options: ProblemOptions & { rows: number }): Promise<number> {
  const login = await savedLogin();
  const contestPath = `/contests/${encodeURIComponent(await chooseContest(login, options))}`;
  const { rule } = await get<{ rule: string }>(login, contestPath);
  const { rows, total, own, frozen } = await boardAround(login, contestPath, options.rows);
  const columns = Object.entries({
    Rank: ({ rank }) => number(rank),
    ...totalsUnder(rule, rows),
  } satisfies Columns).map(([heading, of]) => {
    const cells = [heading, ...rows.map(of)];
    const width = Math.max(...cells.map(({ length }) => length));
    return cells.map((cell) => cell.padStart(width));
  });
  for (const [line, name] of ['Contestant', ...rows.map((row) => row.name)].entries())
    console.log(harmless([line - 1 === own ? '>' : ' ', ...columns.map((cells) => cells[line]), name].join('  ')));
  const part = rows.length < total ? `${number(rows.length)} of ` : '';
  console.log(`${part}${count(total, 'row')}.${frozen ? ' The latest results are not shown yet.' : ''}`);
  return 0;
}
