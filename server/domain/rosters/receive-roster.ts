import { text as readText } from 'node:stream/consumers';
import { cleanText } from '../../../common/text/clean-text.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { withTextFile } from '../../../common/text/text-file.ts';
import type { App } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { archiveKind } from '../../base/uploads/archives.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import type { Batch } from './batches.ts';
import { newBatch } from './batches.ts';
import type { CodePage } from './code-pages.ts';
import { decoded, encodingField } from './code-pages.ts';
import { planRoster } from './plan-roster.ts';

const LARGEST_BYTES = 8 * 2 ** 20;

async function preview(
  app: App,
  reader: User,
  contest: Contest,
  text: string,
  field: string,
  source: Batch['source'],
): Promise<Batch> {
  if (!text.trim()) throw invalid('The roster is empty. Choose a CSV file, or paste the cells.').at('roster');
  const { rows, ...leftOut } = await (await import('./parse-roster.ts')).parseRoster(text, field, contest.teamSize > 1);
  if (rows.length === 0) throw invalid('The roster has headers but nobody below them.').at(field);
  return newBatch(app, reader, contest, { plan: await planRoster(app, reader, contest, rows), source, ...leftOut });
}

/** Takes the file `roster`, or cells pasted into `pasted`, and previews it. */
export function receiveRoster(app: App, reader: User, contest: Contest, upload: Upload): Promise<Batch> {
  return Staging.during(app.blobs, async (staging) => {
    const { files, fields } = await upload.receive(staging, {
      fileBytes: LARGEST_BYTES,
      totalBytes: LARGEST_BYTES,
      files: 1,
    });
    const [file] = files;
    if (!file) return preview(app, reader, contest, fields.pasted ?? '', 'pasted', null);
    if (archiveKind(file) || notTextReason(file.head))
      throw invalid(`${file.name} is not a text table. In the spreadsheet, choose Save As and then CSV.`).at('roster');
    if (await withTextFile(file.data, (text) => text.isInCodePage()))
      return previewIn(
        app,
        reader,
        contest,
        await readHead(file.data, file.size),
        parse(encodingField, fields).encoding,
      );
    return preview(app, reader, contest, await readText(cleanText(file.data, new Set())), 'roster', null);
  });
}

/** For a file that is not Unicode. */
export function previewIn(
  app: App,
  reader: User,
  contest: Contest,
  bytes: Buffer,
  chosen: CodePage | undefined,
): Promise<Batch> {
  const codePage = chosen ?? 'windows-1252';
  return preview(app, reader, contest, decoded(bytes, codePage), 'roster', {
    bytes,
    codePage,
    isChosen: chosen !== undefined,
  });
}
