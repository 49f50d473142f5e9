import { posix } from 'node:path';
import { z } from 'zod';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { ASSIGNED_FIELD, expectedNames, isClutter, type Match, matchFiles } from '../../../common/match-names.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { joined, own, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { runParser } from '../../base/parsing/run-parser.ts';
import { Refusal } from '../../base/refusal.ts';
import { archiveKind } from '../../base/uploads/archives.ts';
import { Allowance, type SizeLimits, type StagedFile, type Staging } from '../../base/uploads/staging.ts';
import { isTar } from '../../base/uploads/tar-and-gzip.ts';
import type { ReceivedFile, SentForm } from '../../base/uploads/upload.ts';
import { inputNames } from '../problems/input-names.ts';
import { isPuzzle } from '../problems/model.ts';
import { findTestCase, type Revision } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { refuseUnfitGuess } from './guesses.ts';
import { inputFor } from './input-for.ts';
import type { OpenedProblem } from './opened-problem.ts';
import { outputsParser } from './unpack-outputs.ts';

/** Deflate packs at most a thousand to one, so this much is soon unpacked whatever it holds. */
const SMALL_ARCHIVES_BYTES = 256 * 1024;

export interface GatheredOutput {
  testCase: TestCase;
  /** The input that the output answers. */
  input: BlobRef;
  file: StagedFile;
}

interface FoundOutput {
  file: StagedFile;
  slot: string | null;
}

const assignments = z.array(z.tuple([z.string(), z.string()]));

/** By the path of a file in an archive, the test case that its sender has chosen for it. Empty to leave it out. */
function assignmentsIn(json = '[]'): Map<string, string> {
  try {
    return new Map(assignments.parse(JSON.parse(json)));
  } catch {
    throw new Refusal(400, 'invalid', `${ASSIGNED_FIELD} must be a JSON list of pairs of a path and a test case.`);
  }
}

/** People send the whole folder, where inputs with names of their own lie beside the outputs. */
function withoutInputs(app: App, opened: OpenedProblem, found: FoundOutput[]): FoundOutput[] {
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

  const received = [
    ...sent.files.filter(({ field }) => field !== 'source'),
    ...(await typedOutputs(revision, sent.fields, staging)),
  ]
    .map((file) => ({ file, slot: file.field === 'files' ? null : slotOf(file.field) }))
    .filter(({ file, slot }) => slot || !isClutter(file.name));
  const assigned = assignmentsIn(sent.fields[ASSIGNED_FIELD]);
  const all = (await unpacked(app, opened, received, { ...sent, staging, limits })).flatMap((one) => {
    const test = one.slot ? undefined : assigned.get(one.file.name);
    return test === undefined ? one : test ? { ...one, slot: slotOf(test) } : [];
  });
  const found = withoutInputs(app, opened, all);
  if (isPuzzle(revision.rules)) await refuseUnfitGuess(found[0]?.file);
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
    if (isPuzzle(revision.rules)) throw new Refusal(409, 'no-attempt', say('Start an attempt first.'));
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

/** Puts each archive's outputs in its place. An upload of plain files alone waits for no parser. */
async function unpacked(
  app: App,
  { contest, user }: OpenedProblem,
  received: FoundOutput[],
  { client, staging, limits }: Pick<SentForm, 'client'> & { staging: Staging; limits: SizeLimits },
): Promise<FoundOutput[]> {
  const archives = [] as StagedFile[];
  const plain = [] as Pick<StagedFile, 'name' | 'size'>[];
  const allowance = new Allowance(limits);
  for (const { file } of received) {
    if (archiveKind(file) || isTar(file.head)) archives.push(file);
    else plain.push({ name: file.name, size: file.size });
  }
  for (const { name, size } of plain) allowance.admit(name, size);
  if (archives.length === 0) return received;

  const isSmall = archives.reduce((sum, { size }) => sum + size, 0) <= SMALL_ARCHIVES_BYTES;
  const asker = { group: `contest ${contest.slug}`, member: user.username, client };
  const lane = isSmall ? 'small archives' : 'large archives';
  const contents = await runParser(app, outputsParser, { archives, plain, limits }, { lane, asker, staging });
  const byArchive = new Map(archives.map((archive, place) => [archive, contents[place]]));
  return received.flatMap(({ file, slot }) => {
    const files = byArchive.get(file) ?? [file];
    return files.map((one) => ({ file: one, slot: files.length === 1 ? slot : null }));
  });
}
