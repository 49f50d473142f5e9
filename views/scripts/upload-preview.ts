import { formatBytes } from '../../common/format-bytes.ts';
import { expectedNames, isClutter, matcherFor, matchFiles, mayBeOutput } from '../../common/match-names.ts';

export interface PreviewLine {
  text: string;
  tone: 'plain' | 'warning' | 'error';
}

export interface UploadRules {
  tests: string[];
  fileBytes: number;
  totalBytes: number;
}

async function contentsOf(file: File): Promise<{ path: string; size: number }[]> {
  if (!/\.zip$/i.test(file.name)) return [{ path: file.name, size: file.size }];
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const entries = (await new ZipReader(new BlobReader(file)).getEntries()).filter(({ directory }) => !directory);
  const sizes = new Map(
    entries.map(({ filename, uncompressedSize }) => [filename.replaceAll('\\', '/'), uncompressedSize]),
  );
  return [...sizes.keys()].filter(mayBeOutput).map((path) => ({ path, size: sizes.get(path) ?? 0 }));
}

/** Says what the server will make of these files. `slot` is the test case whose own form they were chosen in. */
export async function previewOf(files: File[], slot: string | null, rules: UploadRules): Promise<PreviewLine[]> {
  const { tests, fileBytes, totalBytes } = rules;
  const sent = slot ? files : files.filter(({ name }) => !isClutter(name));
  // An archive that cannot be listed here is left for the server to explain.
  const contents = (await Promise.all(sent.map((file) => contentsOf(file).catch(() => [])))).flat();
  const error = (text: string): PreviewLine[] => [{ text, tone: 'error' }];

  const oversized = contents.find(({ size }) => size > fileBytes);
  if (oversized) return error(`${oversized.path} is larger than the limit of ${formatBytes(fileBytes)} for one file.`);
  if (contents.reduce((sum, { size }) => sum + size, 0) > totalBytes) {
    return error(`Together these pass the limit of ${formatBytes(totalBytes)}. Send fewer at a time.`);
  }

  const [only] = contents;
  const warning = (text: string): PreviewLine[] => [{ text, tone: 'warning' }];
  const empty = contents.find(({ size }) => size === 0);
  if (empty) return warning(`${empty.path} is empty. Did your program run? Sending it may cost a try.`);
  if (slot && only && !mayBeOutput(only.path)) {
    return warning(
      `${only.path} looks like an input or a program. Send what your program printed, or it may cost a try.`,
    );
  }
  if (slot && only && contents.length === 1) {
    const [named, ...others] = matcherFor(tests)(only.path);
    if (!named || named === slot || others.length > 0) return [];
    return [
      { text: `${only.path} looks like the output for ${named}, but you are sending it for ${slot}.`, tone: 'warning' },
    ];
  }
  if (files.length > 0 && contents.length === 0) {
    return [{ text: `No outputs were found in it. Expected: ${expectedNames(tests)}.`, tone: 'warning' }];
  }
  const named = contents.map(({ path }) => ({ path, slot: null }));
  return [...matchFiles(named, tests)].map(({ path, test, fault }) =>
    fault ? { text: fault, tone: 'error' } : { text: `${path} → ${test}`, tone: 'plain' },
  );
}
