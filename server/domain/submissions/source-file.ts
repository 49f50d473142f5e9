import { posix } from 'node:path';
import * as said from '../../../common/words/quantities.ts';
import { own, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal, tooLarge } from '../../base/refusal.ts';
import type { ReceivedFile } from '../../base/uploads/upload.ts';
import { isPuzzle } from '../problems/model.ts';
import type { GatheredOutput } from './gather-outputs.ts';
import type { OpenedProblem } from './opened-problem.ts';

export const MAX_SOURCE_BYTES = 2 ** 20;

/** A puzzle is solved without a program. */
export const needsSource = ({ contest, revision }: OpenedProblem): boolean =>
  contest.sourceRequired && !isPuzzle(revision.rules);

/** The program that came with an upload, which the contest may ask for. It is stored as it is, and never run. */
export function sourceAmong(
  files: ReceivedFile[],
  opened: OpenedProblem,
  outputs: GatheredOutput[],
): ReceivedFile | null {
  const source = files.find(({ field }) => field === 'source');
  if (source && source.size > MAX_SOURCE_BYTES) {
    throw tooLarge(
      say('{file} is larger than the limit of {limit} for a source file.', {
        file: own(source.name),
        limit: said.bytes(MAX_SOURCE_BYTES),
      }),
    );
  }
  if (source?.size) return { ...source, name: posix.basename(source.name.replaceAll('\\', '/')) };
  if (!needsSource(opened) || outputs.every(({ testCase }) => testCase.kind === 'sample')) return null;
  throw new Refusal(
    400,
    'source-required',
    say('This contest asks for your program too. Add its source file, or a zip of it, and send again.'),
  ).at('source');
}

/** Whether this is another source file than the one that a submission was last given. */
export function isNewSource({ db }: App, submissionId: number, source: Pick<ReceivedFile, 'hash'> | null): boolean {
  const sql = 'SELECT source_hash FROM submissions WHERE id = ? OR source_for = ? ORDER BY id DESC LIMIT 1';
  return source !== null && db.column(sql, submissionId, submissionId)[0] !== source.hash;
}
