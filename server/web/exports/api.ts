import { z } from 'zod';
import { blankOr, parse } from '../../base/fields.ts';
import { groupName } from '../../domain/contests/groups.ts';
import { requireEnded } from '../../domain/contests/open-results.ts';
import { aliasKey } from '../../domain/exports/alias-key.ts';
import { awardFields, setAwards } from '../../domain/exports/awards.ts';
import { resultsCsv } from '../../domain/exports/results-csv.ts';
import { requireBoard } from '../../domain/standings/board-access.ts';
import { type BoardState, boardState } from '../../domain/standings/board-state.ts';
import { viewerOf } from '../../domain/standings/mask.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import type { Ranking } from '../../domain/standings/standings.ts';
import { contestAudits } from '../contests/audits.ts';
import { sendDownload, sendZip } from '../http/downloads.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { namedContest } from '../http/named.ts';
import { shareWithVisitors } from '../http/public-replies.ts';
import { text } from '../http/replies.ts';
import type { AnyCall } from '../http/route.ts';
import { describeRow, scoreboardReply } from '../scoreboard/api.ts';
import { archiveFiles } from './archive-files.ts';
import { sendEventFeed } from './send-feed.ts';

const CONTEST = '/contests/:contest';

const exportQuery = z.object({
  sight: blankOr(z.enum(['public', 'full'], 'Use public or full.')),
  group: groupName.optional(),
});

const archiveQuery = z.object({
  names: blankOr(z.literal('real', 'Use real, or leave it out.')).describe(
    'Real names, though the scoreboard is not public.',
  ),
});

/** Until the thaw, only an admin's export holds the frozen results, and not if they ask for the public one. */
async function standingsToExport(call: AnyCall): Promise<Ranking> {
  const { app, user, request } = call;
  const { sight, group = '' } = parse(exportQuery, request.query);
  const contest = namedContest(call);
  requireBoard(app, contest, user);
  if (contest.endAt !== null) requireEnded(app, contest);
  // A copy, since the standings may change while a slow reader is served.
  return (
    await standingsOf(app, contest.id, sight === 'public' ? sight : viewerOf(user, contest, 'public'), 'latest')
  ).copyOf(group);
}

function* resultsJson(standings: Ranking, state: BoardState): Iterable<string> {
  const { slug, name, rule } = standings.contest;
  const { rows } = standings.board;
  yield `{"contest":${JSON.stringify({ slug, name, rule, state })},"total":${rows.length},"rows":[`;
  for (const [index, row] of rows.entries())
    yield (index > 0 ? ',' : '') + JSON.stringify(describeRow(standings, row, state !== 'scheduled'));
  yield ']}';
}

type Encode = (standings: Ranking, state: BoardState) => Iterable<string> | Promise<Iterable<string>>;

function sendingResults(extension: string, encode: Encode): (call: AnyCall) => Promise<void> {
  return (call) =>
    sendDownload(call, { name: `${call.param('contest')}-results.${extension}` }, async () => {
      const standings = await standingsToExport(call);
      shareWithVisitors(call);
      return encode(standings, boardState(call.app, standings.contest, standings.audience));
    });
}

export const awardsApi = endpoint({
  method: 'put',
  path: `${CONTEST}/awards`,
  access: 'organiser',
  name: 'setAwards',
  audit: contestAudits.setAwards,
  summary: 'Say which awards there are',
  body: awardFields,
  handle: (call, { body }) => setAwards(call.app, namedContest(call), body()),
});

/** The same files are served to a browser and through the API. */
export const exportRoutes: ApiRoute[] = [
  download({
    method: 'get',
    path: `${CONTEST}/results.csv`,
    access: 'anyone',
    name: 'getResultsCsv',
    summary: 'The results as CSV',
    query: exportQuery,
    replyType: 'text/csv',
    handle: sendingResults('csv', resultsCsv),
  }),
  download({
    method: 'get',
    path: `${CONTEST}/results.json`,
    access: 'anyone',
    name: 'getResults',
    summary: 'The results as JSON',
    query: exportQuery,
    replyType: 'application/json',
    reply: scoreboardReply.extend({ contest: z.object({ slug: text, name: text, rule: text, state: text }) }),
    handle: sendingResults('json', resultsJson),
  }),
  download({
    method: 'get',
    path: `${CONTEST}/event-feed`,
    access: 'organiser',
    name: 'getEventFeed',
    summary: 'The contest as a Contest API event feed',
    filters: ['group'],
    replyType: 'application/x-ndjson',
    handle: sendEventFeed,
  }),
  download({
    method: 'get',
    path: `${CONTEST}/archive.zip`,
    access: 'organiser',
    name: 'getArchive',
    summary: 'A finished contest as static files',
    query: archiveQuery,
    replyType: 'application/zip',
    handle: (call) =>
      sendZip(call, `${call.param('contest')}-archive.zip`, (signal) =>
        archiveFiles(call.app, namedContest(call), parse(archiveQuery, call.request.query).names === 'real', signal),
      ),
  }),
  download({
    method: 'get',
    path: `${CONTEST}/aliases.csv`,
    access: 'organiser',
    name: 'getAliases',
    summary: 'Who has each alias',
    replyType: 'text/csv',
    handle: (call) =>
      sendDownload(call, { name: `${call.param('contest')}-aliases.csv` }, () =>
        aliasKey(call.app, namedContest(call)),
      ),
  }),
];
