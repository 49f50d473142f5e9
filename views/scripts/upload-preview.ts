import { expectedNames, isClutter, matcherFor, matchFiles, mayBeOutput } from '../../common/match-names.ts';
import * as said from '../../common/words/quantities.ts';
import { own, say, type Text } from '../../common/words/say.ts';

export interface PreviewLine {
  text: Text;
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
  const error = (text: Text): PreviewLine[] => [{ text, tone: 'error' }];

  const oversized = contents.find(({ size }) => size > fileBytes);
  if (oversized)
    return error(
      say('{file} is larger than the limit of {limit} for one file.', {
        file: own(oversized.path),
        limit: said.bytes(fileBytes),
      }),
    );
  if (contents.reduce((sum, { size }) => sum + size, 0) > totalBytes) {
    return error(
      say('Together these pass the limit of {limit}. Send fewer at a time.', { limit: said.bytes(totalBytes) }),
    );
  }

  const [only] = contents;
  const warning = (text: Text): PreviewLine[] => [{ text, tone: 'warning' }];
  const empty = contents.find(({ size }) => size === 0);
  if (empty)
    return warning(say('{file} is empty. Did your program run? Sending it may cost a try.', { file: own(empty.path) }));
  if (slot && only && !mayBeOutput(only.path)) {
    return warning(
      say('{file} looks like an input or a program. Send what your program printed, or it may cost a try.', {
        file: own(only.path),
      }),
    );
  }
  if (slot && only && contents.length === 1) {
    const [named, ...others] = matcherFor(tests)(only.path);
    if (!named || named === slot || others.length > 0) return [];
    return [
      {
        text: say('{file} looks like the output for {named}, but you are sending it for {slot}.', {
          file: own(only.path),
          named,
          slot,
        }),
        tone: 'warning',
      },
    ];
  }
  if (files.length > 0 && contents.length === 0) {
    return [
      {
        text: say('No outputs were found in it. Expected: {names}.', { names: expectedNames(tests) }),
        tone: 'warning',
      },
    ];
  }
  const named = contents.map(({ path }) => ({ path, slot: null }));
  return [...matchFiles(named, tests)].map(({ path, test, fault }) =>
    fault ? { text: fault, tone: 'error' } : { text: own(`${path} → ${test}`), tone: 'plain' },
  );
}
