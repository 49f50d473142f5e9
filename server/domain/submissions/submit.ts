import pLimit, { type LimitFunction } from 'p-limit';
import { type App, perApp } from '../../base/app.ts';
import { type StagedFile, Staging } from '../../base/uploads/staging.ts';
import { receiveFiles } from '../../web/http/multipart.ts';
import type { Call } from '../../web/http/route.ts';
import { noteArrival } from '../contests/arrivals.ts';
import { enter } from '../contests/contestants.ts';
import { startJudging } from '../judging/judgings.ts';
import { refuseIfDeleted } from '../problems/problems.ts';
import { isRanked, refuseFlood, refuseInputs, refuseOverAllowance, submissionBarrier } from './admission.ts';
import { refuseOutsideAttempt } from './attempt-state.ts';
import { type GatheredOutput, gatherOutputs } from './gather-outputs.ts';
import { type OpenedProblem, openProblem } from './opened-problem.ts';
import { findRepeats } from './repeats.ts';
import { sourceAmong } from './source-file.ts';

export interface Receipt {
  id: number;
  /** These very outputs had been sent before, and `id` is that submission. */
  repeated: boolean;
}

function admit(call: Call, at: number): OpenedProblem {
  const opened = openProblem(call, at);
  const barrier = submissionBarrier(call.app, opened, at);
  if (barrier) throw barrier;
  return opened;
}

/** What has been sent, unpacked and matched to its test cases. */
interface Upload {
  opened: OpenedProblem;
  outputs: GatheredOutput[];
  source: StagedFile | null;
  at: number;
}

/** The one door for submissions. When it resolves, the outputs and the rows are on disk. */
export async function submit(call: Call): Promise<Receipt> {
  const { app, request } = call;
  const { outputBytes, uploadBytes, uploadFiles } = app.settings.limits;
  const limits = { fileBytes: outputBytes, totalBytes: uploadBytes, files: uploadFiles };
  const first = admit(call, app.clock());
  await refuseFlood(call, first);

  // Its time is that of its last byte, however long our own disk then takes.
  let arrival: { at: number; dealtWith: () => void } | undefined;
  const arrive = (): number => {
    const at = app.clock();
    arrival ??= { at, dealtWith: noteArrival(app, first.contestId, at) };
    return arrival.at;
  };
  request.once('end', arrive);
  return Staging.during(app.blobs, async (staging) => {
    const files = await receiveFiles(request, staging, limits);
    const at = arrive();
    // The deadline may have passed, or the problem changed, while the bytes were arriving.
    const opened = admit(call, at);
    const outputs = await gatherOutputs(app, opened, { files, fields: request.body }, staging, limits);
    await refuseInputs(app, opened, outputs);
    const source = sourceAmong(files, opened.contest, outputs);
    return inTurn(app, opened, () => store(app, staging, { opened, outputs, source, at }));
  }).finally(() => {
    request.off('end', arrive);
    arrival?.dealtWith();
  });
}

const turnsOf = perApp(() => new Map<string, LimitFunction>());

/** A contestant's uploads are stored one at a time, so that a limit checked before the files are kept still holds after. */
function inTurn(app: App, { contestId, userId }: OpenedProblem, work: () => Promise<Receipt>): Promise<Receipt> {
  const [turns, key] = [turnsOf(app), `${contestId} ${userId}`];
  const turn = turns.get(key) ?? pLimit(1);
  turns.set(key, turn);
  return turn(() => work().finally(() => turn.pendingCount === 0 && turns.delete(key)));
}

/** Every refusal comes before the first file is kept, so that a refused upload takes no room. */
async function store(app: App, staging: Staging, upload: Upload): Promise<Receipt> {
  const { opened, outputs, source, at } = upload;
  const repeats = await findRepeats(app, opened, outputs, isRanked(opened, at));
  const fresh = outputs.filter((output) => !repeats.outputs.has(output));
  const bytes = fresh.reduce((sum, { file }) => sum + file.size, source?.size ?? 0);
  if (!repeats.sameSubmission) {
    refuseIfDeleted(app, opened.problemId);
    const secretIds = outputs.flatMap(({ testCase }) => (testCase.kind === 'secret' ? testCase.testCaseId : []));
    refuseOutsideAttempt(app, opened, secretIds, at);
    refuseOverAllowance(app, opened, fresh, bytes);
    if (source) await staging.keep(source);
  }
  // Repeats too, since the judge may have failed on one for want of its file.
  for (const { file } of outputs) await staging.keep(file);
  return app.db.sharedTransaction(() => {
    for (const submissionId of repeats.withJudgeError) startJudging(app, submissionId);
    if (repeats.sameSubmission) return { id: repeats.sameSubmission, repeated: true };
    return { id: record(app, upload, repeats.outputs, bytes), repeated: false };
  });
}

function record(
  app: App,
  { opened, outputs, source, at }: Upload,
  repeats: Set<GatheredOutput>,
  bytes: number,
): number {
  const { db } = app;
  const { contestId, userId, problemId } = opened;
  refuseIfDeleted(app, problemId);
  enter(app, opened.contest, opened.user);
  const id = db.insert(
    `INSERT INTO submissions (contest_id, user_id, problem_id, revision_id, submitted_at, ranked, attempt_id, source_hash,
      source_name) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    contestId,
    userId,
    problemId,
    opened.revision.id,
    at,
    Number(isRanked(opened, at)),
    opened.timed?.latest?.id ?? null,
    source?.hash ?? null,
    source?.name ?? null,
  );
  for (const output of outputs) {
    const { testCase, input, file } = output;
    db.run(
      `INSERT INTO outputs (submission_id, test_case_id, version_id, input_hash, output_hash, output_size, file_name, repeated)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      id,
      testCase.testCaseId,
      testCase.id,
      input.hash,
      file.hash,
      file.size,
      file.name,
      Number(repeats.has(output)),
    );
  }
  db.run(
    'UPDATE contestants SET stored_bytes = stored_bytes + ? WHERE contest_id = ? AND user_id = ?',
    bytes,
    contestId,
    userId,
  );
  startJudging(app, id);
  return id;
}
