import { stat } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { count } from '../common/format.ts';
import { formatBytes } from '../common/format-bytes.ts';
import { cleanText } from '../common/text/clean-text.ts';
import { rankFeed } from '../server/domain/exports/rank-feed.ts';
import { type Feed, readFeed } from '../server/domain/exports/read-feed.ts';
import { UsageError } from './errors.ts';
import { followFeed } from './follow-feed.ts';

const MAX_FEED_BYTES = 500 * 2 ** 20;

async function feedIn(path: string): Promise<Feed> {
  const file = await stat(path).catch(() => null);
  if (!file?.isFile()) throw new UsageError(`${path} is not a file. Give a Contest API event feed.`);
  if (file.size > MAX_FEED_BYTES)
    throw new UsageError(`${path} is over the limit of ${formatBytes(MAX_FEED_BYTES)}. Leave out its runs.`);
  return readFeed(createInterface({ input: Readable.from(cleanText(path)) }));
}

export async function standings(source: string, { json }: { json?: boolean }): Promise<number> {
  const feed = await (/^https?:\/\//i.test(source) ? followFeed(source) : feedIn(source));
  const { rows, firstToSolve } = rankFeed(feed);
  const last = feed.contest.get('')?.scoreboard_type === 'score' ? 'score' : 'penalty';
  const unjudged = feed.submissions.size - feed.judgements.size;
  if (unjudged > 0)
    console.error(`The feed has no verdict for ${count(unjudged, 'submission')}. It may be frozen to you.`);
  if (json) {
    // A pass-fail contest has no score beyond its solves.
    const shown = rows.map(({ score, ...row }) => (last === 'score' ? { ...row, score } : row));
    console.log(JSON.stringify({ rows: shown, firstToSolve }));
    return 0;
  }
  const line = (cells: (string | number)[], team: string): string =>
    `${cells.map((cell) => String(cell).padStart(8)).join('')}  ${team.replace(/\p{Cc}/gu, '?')}`;
  const lines = rows.map((row) =>
    line([row.rank, row.solved, row[last]], `${row.team}  ${feed.teams.get(row.team)?.name ?? ''}`),
  );
  console.log([line(['rank', 'solved', last], 'team'), ...lines].join('\n'));
  return 0;
}
