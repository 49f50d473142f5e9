import type { App } from '../../base/app.ts';
import { csvLines } from '../../base/spreadsheet.ts';
import type { Contest } from '../contests/contests.ts';
import type { Row } from '../standings/board.ts';
import { standingsOf } from '../standings/read-standings.ts';
import { aliasInArchive } from './archive.ts';

/** Who has each alias of a contest's scoreboard and archive, as CSV. */
export async function aliasKey(app: App, contest: Contest): Promise<Iterable<string>> {
  const { board } = await standingsOf(app, contest.id, 'staff', 'latest');
  return csvLines(linesOf(app, contest, [...board.rows]));
}

function* linesOf(app: App, contest: Contest, rows: Row[]): Iterable<string[]> {
  yield ['alias', 'alias username', 'name', 'username', 'affiliation', 'group'];
  for (const row of rows) {
    const alias = aliasInArchive(app, contest, row);
    yield [alias.name, alias.username, row.name, row.username, row.affiliation, row.group ?? ''];
  }
}
