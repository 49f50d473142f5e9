import { notTextReason } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { withTextFile } from '../../../common/text/text-file.ts';
import type { App } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import { parse, withoutUndefined } from '../../base/fields.ts';
import { inSlices } from '../../base/in-slices.ts';
import { runParser, staffAsker } from '../../base/parsing/run-parser.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { archiveKind } from '../../base/uploads/archives.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import { type Batch, newBatch } from './batches.ts';
import type { RosterRow } from './parse-roster.ts';
import { planRoster } from './plan-roster.ts';
import { type Reading, readingFields } from './reading.ts';
import { type BatchedRoster, rosterParser, type SentRoster } from './roster-parser.ts';

const MAX_BYTES = 8 * 2 ** 20;

const NOT_UNICODE = 'The file is not UTF-8, and was read as Windows-1252. If letters are garbled, choose its encoding.';

/** A roster that has been read, and is not yet compared with any accounts. */
export interface ReadRoster {
  sent: SentRoster;
  parsed: BatchedRoster;
}

async function readRoster(
  app: App,
  reader: User,
  client: Client,
  sent: SentRoster,
  formsTeams: boolean,
): Promise<ReadRoster> {
  const asker = staffAsker(reader, client);
  return { sent, parsed: await runParser(app, rosterParser, { sent, formsTeams }, { lane: 'imports', asker }) };
}

const pastedRoster = (text: string, reading: Reading = {}): SentRoster => ({
  bytes: Buffer.from(text),
  isUnicode: true,
  field: 'pasted',
  reading,
});

/** Reads the names for a contest that is still to be made, so that a refusal leaves nothing behind. */
export const readPastedNames = (app: App, reader: User, client: Client, text: string): Promise<ReadRoster> =>
  readRoster(app, reader, client, pastedRoster(text), false);

async function preview(app: App, reader: User, contest: Contest, client: Client, sent: SentRoster): Promise<Batch> {
  return previewRead(app, reader, contest, await readRoster(app, reader, client, sent, contest.teamSize > 1));
}

export async function previewRead(
  app: App,
  reader: User,
  contest: Contest,
  { sent, parsed }: ReadRoster,
): Promise<Batch> {
  const rows: RosterRow[] = [];
  await inSlices(parsed.batches, (batch) => rows.push(...JSON.parse(batch)));
  return newBatch(app, reader, contest, {
    plan: await planRoster(app, reader, contest, rows, parsed.listsSections),
    source: { sent, layout: parsed.layout },
    ignoredColumns: parsed.ignoredColumns,
    warnings: [...(sent.isUnicode || sent.reading.encoding ? [] : [NOT_UNICODE]), ...parsed.warnings],
  });
}

/** Takes the file `roster`, or cells pasted into `pasted`, and previews it. */
export function receiveRoster(app: App, reader: User, contest: Contest, upload: Upload): Promise<Batch> {
  return Staging.during(app.blobs, async (staging) => {
    const { files, fields, client } = await upload.receive(staging, {
      fileBytes: MAX_BYTES,
      totalBytes: MAX_BYTES,
      files: 1,
    });
    const [file] = files;
    const reading = parse(readingFields, fields);
    if (!file) return preview(app, reader, contest, client, pastedRoster(fields.pasted ?? '', reading));
    if (archiveKind(file) || notTextReason(file.head))
      throw invalid(`${file.name} is not a text table. In the spreadsheet, choose Save As and then CSV.`).at('roster');
    const bytes = await readHead(file.data, file.size);
    const isUnicode = !(await withTextFile(file.data, (text) => text.isInCodePage()));
    return preview(app, reader, contest, client, { bytes, isUnicode, field: 'roster', reading });
  });
}

/** A new preview of the same file. Earlier choices stay, but another separator makes other columns. */
export function previewAgain(
  app: App,
  reader: User,
  contest: Contest,
  client: Client,
  { source }: Batch,
  changes: Reading,
): Promise<Batch> {
  if (!source) throw conflict('This roster has been imported already. Upload it again to read it another way.');
  const { sent, layout } = source;
  const keepsColumns = (changes.separator ?? layout.separator) === layout.separator;
  const earlier = keepsColumns ? sent.reading : { encoding: sent.reading.encoding };
  return preview(app, reader, contest, client, { ...sent, reading: { ...earlier, ...withoutUndefined(changes) } });
}
