import { notTextReason } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { withTextFile } from '../../../common/text/text-file.ts';
import type { App } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import { parse } from '../../base/fields.ts';
import { inSlices } from '../../base/in-slices.ts';
import { runParser, staffAsker } from '../../base/parsing/run-parser.ts';
import { invalid } from '../../base/refusal.ts';
import { archiveKind } from '../../base/uploads/archives.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import type { Batch } from './batches.ts';
import { newBatch } from './batches.ts';
import type { CodePage } from './code-pages.ts';
import { encodingField } from './code-pages.ts';
import type { RosterRow } from './parse-roster.ts';
import { planRoster } from './plan-roster.ts';
import { rosterParser, type SentRoster } from './roster-parser.ts';

const LARGEST_BYTES = 8 * 2 ** 20;

async function preview(
  app: App,
  reader: User,
  contest: Contest,
  client: Client,
  sent: SentRoster,
  source: Batch['source'],
): Promise<Batch> {
  const input = { sent, formsTeams: contest.teamSize > 1 };
  const asker = staffAsker(reader, client);
  const { batches, ...leftOut } = await runParser(app, rosterParser, input, { lane: 'imports', asker });
  const rows: RosterRow[] = [];
  await inSlices(batches, (batch) => rows.push(...JSON.parse(batch)));
  return newBatch(app, reader, contest, { plan: await planRoster(app, reader, contest, rows), source, ...leftOut });
}

/** Takes the file `roster`, or cells pasted into `pasted`, and previews it. */
export function receiveRoster(app: App, reader: User, contest: Contest, upload: Upload): Promise<Batch> {
  return Staging.during(app.blobs, async (staging) => {
    const { files, fields, client } = await upload.receive(staging, {
      fileBytes: LARGEST_BYTES,
      totalBytes: LARGEST_BYTES,
      files: 1,
    });
    const [file] = files;
    if (!file) return preview(app, reader, contest, client, { pasted: fields.pasted ?? '' }, null);
    if (archiveKind(file) || notTextReason(file.head))
      throw invalid(`${file.name} is not a text table. In the spreadsheet, choose Save As and then CSV.`).at('roster');
    if (!(await withTextFile(file.data, (text) => text.isInCodePage())))
      return preview(app, reader, contest, client, { unicode: file.data }, null);
    return previewIn(
      app,
      reader,
      contest,
      client,
      await readHead(file.data, file.size),
      parse(encodingField, fields).encoding,
    );
  });
}

/** For a file that is not Unicode. */
export function previewIn(
  app: App,
  reader: User,
  contest: Contest,
  client: Client,
  bytes: Buffer,
  chosen: CodePage | undefined,
): Promise<Batch> {
  const sent = { bytes, codePage: chosen ?? 'windows-1252' };
  return preview(app, reader, contest, client, sent, { ...sent, isChosen: chosen !== undefined });
}
