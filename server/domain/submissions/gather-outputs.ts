import { posix } from 'node:path';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { expectedNames, isClutter, type Match, matchFiles, mayBeOutput } from '../../../common/match-names.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { joined, own, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import { archiveKind, gunzip, isTar, unzip } from '../../base/uploads/archives.ts';
import { Allowance, type SizeLimits, type StagedFile, type Staging } from '../../base/uploads/staging.ts';
import { untar } from '../../base/uploads/untar.ts';
import type { ReceivedFile, SentForm } from '../../base/uploads/upload.ts';
import { inputNames } from '../problems/input-names.ts';
import { findTestCase, type Revision } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { inputFor } from './input-for.ts';
import type { OpenedProblem } from './opened-problem.ts';

export interface GatheredOutput {
  testCase: TestCase;
  /** The input that it answers. */
  input: BlobRef;
  file: StagedFile;
}

interface Found {
  file: StagedFile;
  slot: string | null;
}

/** People send the whole folder, where inputs with names of their own lie beside the outputs. */
function withoutInputs(app: App, opened: OpenedProblem, found: Found[]): Found[] {
  if (found.length < 2) return found;
  const ownNamed = opened.revision.testSet.filter(({ settings }) => settings.inputName);
  const inputs = new Set(
    ownNamed.map((test) => `${inputNames(opened.revision).get(test.testCaseId)} ${inputFor(app, opened, test)?.hash}`),
  );
  const outputs = found.filter(({ file, slot }) => slot || !inputs.has(`${posix.basename(file.name)} ${file.hash}`));
  return outputs.length > 0 ? outputs : found;
}

/** Turns what was sent (files, archives and typed text) into one text file for each test case. */
export async function gatherOutputs(
  app: App,
  opened: OpenedProblem,
  sent: SentForm,
  staging: Staging,
  limits: SizeLimits,
): Promise<GatheredOutput[]> {
  const { revision } = opened;
  const testNames = revision.testSet.map(({ name }) => name);
  const slotOf = (field: string): string => {
    const testCase = findTestCase(revision, field);
    if (testCase) return testCase.name;
    const names = expectedNames(testNames, '');
    const message = say(
      'There is no test case called "{name}". Use the field "files", or a test case\'s name: {names}.',
      { name: field.slice(0, 100), names },
    );
    throw new Refusal(400, 'unknown-test', message);
  };

  const allowance = new Allowance(limits);
  let found: Found[] = [];
  for (const received of [
    ...sent.files.filter(({ field }) => field !== 'source'),
    ...(await typedOutputs(revision, sent.fields, staging)),
  ]) {
    const slot = received.field === 'files' ? null : slotOf(received.field);
    if (!slot && isClutter(received.name)) continue;
    const files = await unpack(received, staging, allowance);
    found.push(...files.map((file) => ({ file, slot: files.length === 1 ? slot : null })));
  }
  found = withoutInputs(app, opened, found);
  if (found.length === 0)
    throw new Refusal(400, 'no-output', say('No output was sent. Choose a file, or paste the text.'));

  await inSlices(found, ({ file }) => {
    const reason = notTextReason(file.head);
    if (reason) throw new Refusal(400, 'not-text', say('{file} is {kind}.', { file: own(file.name), kind: reason }));
  });
  const matches: Match[] = [];
  const named = found.map(({ file, slot }) => ({ path: file.name, slot }));
  await inSlices(matchFiles(named, testNames), (match) => matches.push(match));
  const faults = matches.flatMap(({ fault }) => fault ?? []);
  if (faults.length > 0) throw new Refusal(400, 'unmatched', joined(faults.slice(0, 5), '\n'));
  return found.map(({ file }, index) => {
    const testCase = findTestCase(revision, matches[index]?.test ?? '') as TestCase;
    const input = inputFor(app, opened, testCase);
    if (input) return { file, testCase, input };
    const remedy = opened.timed
      ? say('Start an attempt to get one.')
      : say('Download it, and send what your program prints for it.');
    throw new Refusal(
      409,
      opened.timed ? 'no-attempt' : 'no-input',
      joined([say('You have no input for {test} yet.', { test: testCase.name }), remedy]),
    );
  });
}

/** The page's paste box, and fields named after a test case that hold text rather than a file. */
async function typedOutputs(
  revision: Revision,
  fields: Record<string, string>,
  staging: Staging,
): Promise<ReceivedFile[]> {
  const typed = Object.entries(fields).filter(([field]) => findTestCase(revision, field));
  if (fields.paste) typed.push([fields['paste-for'] ?? '', fields.paste]);
  const files: ReceivedFile[] = [];
  for (const [field, text] of typed) {
    if (text) files.push({ ...(await staging.add('pasted text', [Buffer.from(text)])), field });
  }
  return files;
}

async function unpack(file: StagedFile, staging: Staging, allowance: Allowance): Promise<StagedFile[]> {
  const kind = archiveKind(file);
  const { totalBytes } = allowance.limits;
  // A tar may be larger than any one of its files, which are counted when they come out of it.
  const outer = /\.(tar\.gz|tgz)$/i.test(file.name)
    ? new Allowance({ ...allowance.limits, fileBytes: totalBytes })
    : allowance;
  const plain = kind === 'gzip' ? await gunzip(file, staging, outer) : file;
  if (kind !== 'zip' && !isTar(plain)) {
    if (kind === null || outer !== allowance) allowance.admit(plain.name, plain.size);
    return [plain];
  }
  const files = await (kind === 'zip' ? unzip : untar)(plain, staging, allowance, mayBeOutput);
  if (files.length === 0)
    throw invalid(say('{file} holds no outputs. Pack the files that your program printed.', { file: own(file.name) }));
  return files;
}
