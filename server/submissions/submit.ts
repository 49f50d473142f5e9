import { refuseOutsideAttempt } from '../attempts/attempt-state.ts';
import { enter, findContestant } from '../contests/contestants.ts';
import { receiveFiles } from '../http/multipart.ts';
import type { Call } from '../http/route.ts';
import { type StagedFile, Staging } from '../http/staging.ts';
import type { Judge } from '../judge.ts';
import { startJudging } from '../judging/judgings.ts';
import { type Seat, takeSeat } from '../seats/seat.ts';
import { isRanked, refuseFlood, refuseInputs, refuseOverAllowance, submissionBarrier } from './admission.ts';
import { type GatheredOutput, gatherOutputs } from './gather-outputs.ts';
import { findRepeats } from './repeats.ts';
import { sourceAmong } from './source-file.ts';

export interface Receipt {
  id: number;
  /** These very outputs had been sent before, and `id` is that submission. */
  repeated: boolean;
}

function admit(call: Call, at: number): Seat {
  const seat = takeSeat(call, at);
  const barrier = submissionBarrier(call.judge, seat, at);
  if (barrier) throw barrier;
  return seat;
}

/** The one door for submissions. When it resolves, the outputs and the rows are on disk. */
export async function submit(call: Call): Promise<Receipt> {
  const { judge, request } = call;
  const { outputBytes, uploadBytes, uploadFiles } = judge.settings.limits;
  const limits = { fileBytes: outputBytes, totalBytes: uploadBytes, files: uploadFiles };
  await refuseFlood(call, admit(call, judge.clock()));

  return Staging.during(judge.blobs, async (staging) => {
    // Its time is that of its last byte, however long our own disk then takes.
    let lastByteAt: number | undefined;
    request.once('end', () => {
      lastByteAt = judge.clock();
    });
    const files = await receiveFiles(request, staging, limits);
    // The deadline may have passed, or the problem changed, while the bytes were arriving.
    const at = lastByteAt ?? judge.clock();
    const seat = admit(call, at);
    const outputs = await gatherOutputs(judge, seat, { files, fields: request.body }, staging, limits);
    await refuseInputs(judge, seat, outputs);
    const source = sourceAmong(files, seat.contest, outputs);
    for (const file of [...outputs.map((output) => output.file), ...(source ? [source] : [])]) await staging.keep(file);
    return judge.db.sharedTransaction(() => record(judge, seat, outputs, source, at));
  });
}

function record(judge: Judge, seat: Seat, outputs: GatheredOutput[], source: StagedFile | null, at: number): Receipt {
  const { db } = judge;
  const { contestId, userId, problemId } = seat;
  const repeats = findRepeats(judge, seat, outputs, isRanked(seat, at));
  for (const submissionId of repeats.withJudgeError) startJudging(judge, submissionId);
  if (repeats.sameSubmission) return { id: repeats.sameSubmission, repeated: true };

  const fresh = outputs.filter((output) => !repeats.outputs.has(output));
  const secretIds = outputs.flatMap(({ testCase }) => (testCase.kind === 'secret' ? testCase.testCaseId : []));
  refuseOutsideAttempt(judge, seat, secretIds, at);
  enter(judge, seat.contest, seat.user);
  refuseOverAllowance(judge, { ...seat, contestant: findContestant(judge, contestId, userId) }, fresh);
  const id = db.insert(
    `INSERT INTO submissions (contest_id, user_id, problem_id, revision_id, submitted_at, ranked, attempt_id, source_hash,
      source_name) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    contestId,
    userId,
    problemId,
    seat.revision.id,
    at,
    Number(isRanked(seat, at)),
    seat.timed?.latest?.id ?? null,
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
      Number(repeats.outputs.has(output)),
    );
  }
  db.run(
    'UPDATE contestants SET stored_bytes = stored_bytes + ? WHERE contest_id = ? AND user_id = ?',
    fresh.reduce((bytes, { file }) => bytes + file.size, source?.size ?? 0),
    contestId,
    userId,
  );
  startJudging(judge, id);
  return { id, repeated: false };
}
