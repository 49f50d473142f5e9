import { text as readText } from 'node:stream/consumers';
import { cleanText } from '../../../common/text/clean-text.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import type { App } from '../../base/app.ts';
import { invalid } from '../../base/refusal.ts';
import { archiveKind } from '../../base/uploads/archives.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import type { Contest } from '../contests/contests.ts';
import { type Batch, newBatch } from './batches.ts';
import { planRoster } from './plan-roster.ts';

const LARGEST_BYTES = 8 * 2 ** 20;

/** Takes the file `roster`, or cells pasted into `pasted`, and previews it. */
export async function receiveRoster(app: App, contest: Contest, upload: Upload): Promise<Batch> {
  const { text, field } = await Staging.during(app.blobs, async (staging) => {
    const { files, fields } = await upload.receive(staging, {
      fileBytes: LARGEST_BYTES,
      totalBytes: LARGEST_BYTES,
      files: 1,
    });
    const [file] = files;
    if (!file) return { text: fields.pasted ?? '', field: 'pasted' };
    if (archiveKind(file) || notTextReason(file.head)) {
      throw invalid(`${file.name} is not a text table. In the spreadsheet, choose Save As and then CSV.`).at('roster');
    }
    return { text: await readText(cleanText(file.path, new Set())), field: 'roster' };
  });
  if (!text.trim()) throw invalid('The roster is empty. Choose a CSV file, or paste the cells.').at('roster');
  const { rows, ignoredColumns } = await (await import('./parse-roster.ts')).parseRoster(text, field);
  if (rows.length === 0) throw invalid('The roster has headers but nobody below them.').at(field);
  return newBatch(app, contest, await planRoster(app, contest, rows), ignoredColumns);
}
