// A setter tries one output on a test case, and is shown all that the checker printed.

import { z } from 'zod';
import type { Criteria, OutputResult } from '../../../common/jobs.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import type { App } from '../../base/app.ts';
import { parse } from '../../base/fields.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import { judgeUnrecorded, toJudge } from '../judging/trials.ts';
import { problemNamed } from '../problems/problems.ts';
import { liveRevision, rulesInDraft } from '../rejudging/drafts.ts';
import { testStateNamed } from '../rejudging/test-states.ts';

export const trialFields = z.object({
  test: z.string('Choose a test case.').max(200),
  output: z.string().optional(),
  by: z
    .enum(['live', 'draft'], 'Use live or draft.')
    .default('live')
    .describe('The problem as it counts now, or its draft.'),
});

export interface Trial {
  test: string;
  by: z.output<typeof trialFields>['by'];
  criteria: Criteria;
  result: OutputResult;
}

/** The output comes as a file or as pasted text. A file wins. */
export function tryOutput(app: App, slug: string, upload: Upload): Promise<Trial> {
  const { outputBytes } = app.settings.limits;
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, { fileBytes: outputBytes, totalBytes: outputBytes, files: 1 });
    const { test: name, output: pasted, by } = parse(trialFields, sent.fields);
    const file = sent.files[0] ?? (pasted && (await staging.add('The output', [Buffer.from(pasted)])));
    if (!file) throw invalid('Choose a file, or paste the output.').at('output');
    const reason = notTextReason(file.head);
    if (reason) throw invalid(`${file.name} is ${reason}.`).at('output');
    await staging.keep(file);
    upload.confirmSender();
    const { id } = problemNamed(app, slug);
    const state = testStateNamed(app, id, name);
    const testCase = (by === 'live' && state.live) || state;
    const { input } = testCase;
    if (!input)
      throw conflict(`The input of ${state.name} has not been generated yet. Try another test case.`).at('test');
    const rules = by === 'live' ? liveRevision(app, id).rules : rulesInDraft(app, id);
    const output = toJudge(app, rules, { ...testCase, input }, file.hash);
    const [result] = await judgeUnrecorded(
      app,
      id,
      { kind: 'judge', outputs: [output], inputs: {}, isTrial: true },
      sent.client,
    );
    return { test: state.name, by, criteria: output.criteria, result: result as OutputResult };
  });
}
