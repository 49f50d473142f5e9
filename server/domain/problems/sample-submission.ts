// A table's sample submission is made from its answer when it is first asked for.

import { rm } from 'node:fs/promises';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { MeasureName } from '../../../common/table/measures.ts';
import { streamOf } from '../../../common/text/file-data.ts';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { Parser } from '../../base/parsing/parser.ts';
import { runParser } from '../../base/parsing/run-parser.ts';
import type { Party } from '../../base/parsing/slots.ts';
import { Refusal } from '../../base/refusal.ts';
import { packedFile } from '../../base/storage/packed-files.ts';
import type { StagedFile } from '../../base/uploads/staging.ts';

export const sampleSubmissionParser: Parser<
  { answerPath: string; inputPath: string; measure: MeasureName },
  StagedFile
> = {
  name: 'sample-submission',
  activity: 'making a sample submission',
  seconds: 120,
  memoryMib: 2048,
  pastLimit: (limit) => `Making the sample submission passes the limit of ${limit}.`,
  async run({ answerPath, inputPath, measure }, staging) {
    const { sampleSubmission } = await import('../../../common/table/sample-submission.ts');
    return staging.add('sample submission', await sampleSubmission(answerPath, inputPath, measure));
  },
};

/** The path of a temporary file, which all who ask share. */
export async function sampleSubmissionFile(
  app: App,
  { input, answer }: Record<'input' | 'answer', BlobRef>,
  measure: MeasureName,
  party: Party,
): Promise<string> {
  async function* made(): AsyncIterable<Buffer> {
    const paths = { answerPath: await app.blobs.locate(answer.hash), inputPath: await app.blobs.locate(input.hash) };
    const asker = { ...party, client: null };
    const { data } = await runParser(
      app,
      sampleSubmissionParser,
      { ...paths, measure },
      { lane: 'large archives', asker },
    );
    try {
      yield* streamOf(data);
    } finally {
      if (typeof data === 'string') await rm(data, { force: true });
    }
  }
  const path = await packedFile(app, `sample ${input.hash} ${answer.hash} ${measure}`, answer.size, async () => made());
  if (path) return path;
  throw new Refusal(
    503,
    'busy',
    say('The judge is very busy. It still takes uploads. Try this again in a few seconds.'),
  );
}
