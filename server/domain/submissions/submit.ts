import pLimit, { type LimitFunction } from 'p-limit';
import { getOrInsert } from '../../../common/maps.ts';
import { own, say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import { letOthersIn } from '../../base/in-slices.ts';
import { Refusal } from '../../base/refusal.ts';
import { keepSmallOutput } from '../../base/storage/small-outputs.ts';
import { type StagedFile, Staging } from '../../base/uploads/staging.ts';
import type { Upload } from '../../base/uploads/upload.ts';
import { noteArrival } from '../contests/arrivals.ts';
import { enter } from '../contests/contestants.ts';
import { shownName } from '../contests/practice.ts';
import { countedSize } from '../contests/stored-outputs.ts';
import { isInTime } from '../contests/window.ts';
import { startJudging } from '../judging/judgings.ts';
import { refuseIfDeleted } from '../problems/problems.ts';
import { refuseFlood, refuseInputs, refuseOverAllowance, submissionBarrier } from './admission.ts';
import { refuseOutsideAttempt } from './attempt-state.ts';
import { type GatheredOutput, gatherOutputs } from './gather-outputs.ts';
import { hasLongHistory, refuseLongHistory } from './history-limit.ts';
import { NOTE_FIELD, readNote, replaceNote } from './note.ts';
import {
  limitKeyOf,
  type OpenedProblem,
  openProblem,
  type WantedProblem,
  withContestantAsNow,
} from './opened-problem.ts';
import { refuseDuringPause } from './pauses.ts';
import { findRepeats } from './repeats.ts';
import { isNewSource, sourceAmong } from './source-file.ts';
import { copiesForTwins } from './twins.ts';

/** The small outputs of a larger upload are files too, so that new outputs never make a job large. */
const MAX_BYTES_IN_ROWS = 256 * 1024;

export interface Receipt {
  id: number;
  /** The same outputs had been sent before, and `id` is that submission. */
  repeated: boolean;
  /** Set where only the source file is new: the submission that has the same outputs. */
  sourceFor?: number;
}

function admit(app: App, wanted: WantedProblem, at: number): OpenedProblem {
  const opened = openProblem(app, wanted, at);
  const barrier = submissionBarrier(app, opened, at);
  if (barrier) throw barrier;
  return opened;
}

/** What has been sent, unpacked and matched to its test cases. */
interface Gathered {
  opened: OpenedProblem;
  outputs: GatheredOutput[];
  source: StagedFile | null;
  note: string;
  at: number;
}

interface SubmitOptions {
  /** The outputs come straight from a program, so none is an input that was chosen by mistake. */
  isPrinted?: boolean;
  note?: string | undefined;
}

/** The one way to submit. When it resolves, the outputs and the rows are on disk. */
export async function submit(
  app: App,
  wanted: WantedProblem,
  upload: Upload,
  client: Client,
  { isPrinted = false, note: typed }: SubmitOptions = {},
): Promise<Receipt> {
  const { outputBytes, uploadBytes, uploadFiles } = app.settings.limits;
  const limits = { fileBytes: outputBytes, totalBytes: uploadBytes, files: uploadFiles };
  const first = admit(app, wanted, app.clock());
  await refuseFlood(app, first, upload, client);

  // An upload's time is that of its last byte, however long the server's disk then takes.
  let arrival: { at: number; dealtWith: () => void } | undefined;
  const arrive = (): number => {
    const at = app.clock();
    arrival ??= { at, dealtWith: noteArrival(app, first.contestId, at) };
    return arrival.at;
  };
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, limits, arrive);
    const at = arrive();
    // The deadline may have passed, or the problem changed, while the bytes were arriving.
    const opened = admit(app, wanted, at);
    const note = readNote(typed || sent.fields[NOTE_FIELD]);
    const outputs = await gatherOutputs(app, opened, sent, staging, limits);
    if (!isPrinted) await refuseInputs(app, opened, outputs);
    const source = sourceAmong(sent.files, opened, outputs);
    return inTurn(app, limitKeyOf(opened), () =>
      store(app, upload, staging, { opened: withContestantAsNow(app, opened), outputs, source, note, at }),
    );
  }).finally(() => arrival?.dealtWith());
}

const turnsOf = perApp(() => new Map<string, LimitFunction>());

/** A contestant's uploads are stored one at a time, so that a limit checked before the files are kept still holds after. */
function inTurn(app: App, key: string, work: () => Promise<Receipt>): Promise<Receipt> {
  const turns = turnsOf(app);
  const turn = getOrInsert(turns, key, () => pLimit(1));
  return turn(() => work().finally(() => turn.pendingCount === 0 && turns.delete(key)));
}

/** Every refusal comes before the first file is kept, so that a refused upload takes no room. Rights are checked again last. */
async function store(app: App, upload: Upload, staging: Staging, gathered: Gathered): Promise<Receipt> {
  const { opened, source, at } = gathered;
  const copies = copiesForTwins(app, opened, gathered.outputs);
  const outputs = [...gathered.outputs, ...copies];
  const repeats = await findRepeats(app, opened, outputs, isInTime(opened.window, at));
  // Copies for twin test cases count as repeats, so they cost no try and use up no cap.
  for (const copy of copies) repeats.outputs.add(copy);
  const fresh = outputs.filter((output) => !repeats.outputs.has(output));
  const bytes = fresh.reduce((sum, { file }) => sum + file.size, source?.size ?? 0);
  const { sameSubmission } = repeats;
  const sourceFor = sameSubmission && isNewSource(app, sameSubmission, source) ? sameSubmission : null;
  if (!sameSubmission || sourceFor) {
    refuseIfDeleted(app, opened.problemId);
    refuseLongHistory(app, opened, outputs.length);
    const secretIds = outputs.flatMap(({ testCase }) => (testCase.kind === 'secret' ? testCase.testCaseId : []));
    // A corrected source file is no try. It is taken during a wait, and for as long as an attempt's timer runs.
    const isTry = !sourceFor || at >= (opened.timed?.latest?.expiresAt ?? Number.POSITIVE_INFINITY);
    if (isTry) refuseOutsideAttempt(app, opened, secretIds, at);
    if (!sourceFor && secretIds.length > 0) refuseDuringPause(app, opened, at);
    // The checks before and after this pause may each read the contestant's whole history.
    if (hasLongHistory(opened)) await letOthersIn();
    refuseOverAllowance(app, opened, fresh, bytes);
    if (source) await staging.keep(source);
  }
  // Repeats are stored too, since the judge may have failed on one because its file was lost.
  const files = gathered.outputs.map(({ file }) => file);
  const small = new Map<string, Buffer>();
  const fitsInRows = files.reduce((sum, { size }) => sum + size, 0) <= MAX_BYTES_IN_ROWS;
  // Files are kept before the transaction's own check, and a sender who has lost their rights must leave none.
  if (!fitsInRows || files.some(({ data }) => typeof data === 'string')) upload.confirmSender();
  for (const file of files) {
    if (fitsInRows && typeof file.data !== 'string') small.set(file.hash, file.data);
    else await staging.keep(file);
  }
  return app.db.sharedTransaction(() => {
    upload.confirmSender();
    for (const [hash, content] of small) keepSmallOutput(app, hash, content);
    for (const submissionId of repeats.withJudgeError) startJudging(app, submissionId);
    if (sameSubmission) replaceNote(app, sameSubmission, opened.user.id, gathered.note);
    if (sameSubmission && !sourceFor) return { id: sameSubmission, repeated: true };
    const id = record(app, { ...gathered, outputs }, repeats.outputs, bytes, sourceFor);
    return { id, repeated: false, ...(sourceFor && { sourceFor }) };
  });
}

function record(
  app: App,
  { opened, outputs, source, note, at }: Gathered,
  repeats: Set<GatheredOutput>,
  bytes: number,
  sourceFor: number | null,
): number {
  const { db } = app;
  const { contestId, user, problemId } = opened;
  refuseIfDeleted(app, problemId);
  const contestantId = opened.contestant?.id ?? enter(app, opened.contest, user);
  const ifStillMember = `UPDATE contestants SET stored_bytes = stored_bytes + ?, stored_outputs = stored_outputs + ?
    WHERE id = ? AND id = (SELECT contestant_id FROM members WHERE user_id = ? AND contest_id = ?)`;
  const size = countedSize(outputs.length, opened.revision.testSet.length);
  if (!db.run(ifStillMember, bytes, size, contestantId, user.id, contestId))
    throw new Refusal(
      403,
      'not-entered',
      say('You are no longer entered in {contest}.', { contest: own(shownName(opened.contest)) }),
    );
  const id = db.insert(
    `INSERT INTO submissions (contest_id, contestant_id, sender_id, problem_id, revision_id, submitted_at, ranked,
      attempt_id, source_hash, source_name, source_for, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    contestId,
    contestantId,
    user.id,
    problemId,
    opened.revision.id,
    at,
    Number(isInTime(opened.window, at)),
    opened.timed?.latest?.id ?? null,
    source?.hash ?? null,
    source?.name ?? null,
    sourceFor,
    note,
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
  startJudging(app, id);
  return id;
}
