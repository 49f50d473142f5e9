// A package may show a sample otherwise than it is judged, often so that the jury's answer does not give its method away.
import { formatBytes } from '../../../common/format-bytes.ts';
import type { ShownSample, Statement, TestCaseContent } from '../problems/model.ts';
import type { PackageFiles } from './package-files.ts';

const MAX_SHOWN_BYTES = 64 * 1024;

/** The paths at which the package may have a test case's texts for the statement. */
export interface ShownPaths {
  testCase: TestCaseContent;
  input?: string | undefined;
  answer?: string | undefined;
}

const withPlainLineEnds = (text: string): string => text.replaceAll('\r\n', '\n');

/** A sample's text for the statement. Undefined if the package has none, or it equals the file that is judged. */
async function ownText(files: PackageFiles, path = '', judgedHash?: string): Promise<string | undefined> {
  if (!files.has(path)) return undefined;
  if (files.sizeOf(path) > MAX_SHOWN_BYTES) {
    const limit = formatBytes(MAX_SHOWN_BYTES);
    files.leaveOut([path], `${path} passes the limit of ${limit}, so the statement shows the sample as it is judged.`);
    return undefined;
  }
  const text = withPlainLineEnds(await files.text(path));
  const hashes = [(await files.copyOf(path)).hash, (await files.stage(path, [Buffer.from(text)])).hash];
  return judgedHash && hashes.includes(judgedHash) ? undefined : text;
}

export async function shownSamplesOf(files: PackageFiles, all: ShownPaths[]): Promise<Pick<Statement, 'shownSamples'>> {
  const shownSamples: ShownSample[] = [];
  for (const { testCase, ...paths } of all.filter(({ testCase }) => testCase.kind === 'sample')) {
    const input = await ownText(files, paths.input, testCase.input?.hash);
    const answer = await ownText(files, paths.answer, testCase.suppliedAnswer?.hash);
    if (input !== undefined || answer !== undefined)
      shownSamples.push({ name: testCase.name, inputHash: testCase.input?.hash, input, answer });
  }
  return shownSamples.length > 0 ? { shownSamples } : {};
}
