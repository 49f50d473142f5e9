// Says what the server will make of some files, before they are sent.

import { expectedNames, isArchive, type Match, matcherFor, matchFiles, mayBeOutput } from '../../common/match-names.ts';
import { byTestCase, likelyTestOf, type Rivals, rivalFolders } from '../../common/rival-files.ts';
import * as said from '../../common/words/quantities.ts';
import { joined, listed, own, say, type Text } from '../../common/words/say.ts';
import type { Choice, ChosenFile } from './chosen-files.ts';

const MAX_LISTED = 12;

export interface PreviewLine {
  text: Text;
  tone: 'plain' | 'warning' | 'error';
  /** Set where the file's test case can be picked by hand. `test` is empty for a file that is left out. */
  pick?: { path: string; test: string | null };
  /** Set where a test case's file can be picked by hand. */
  rivals?: Rivals;
}

export interface Preview {
  lines: PreviewLine[];
  /** By path, the test cases of the files that are not archives. */
  tests: Map<string, string>;
  /** The paths of the files that match no test case, and are like none. */
  strays: string[];
}

export interface UploadRules {
  tests: string[];
  /** Where a submission counts as a whole, the test cases that it should have. */
  whole: string[];
  fileBytes: number;
  totalBytes: number;
}

interface Content {
  path: string;
  size: number;
}

async function contentsOf({ file, path }: ChosenFile): Promise<Content[]> {
  if (!/\.zip$/i.test(path)) return [{ path, size: file.size }];
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const entries = (await new ZipReader(new BlobReader(file)).getEntries()).filter(({ directory }) => !directory);
  const sizes = new Map(
    entries.map(({ filename, uncompressedSize }) => [filename.replaceAll('\\', '/'), uncompressedSize]),
  );
  return [...sizes.keys()].filter(mayBeOutput).map((inner) => ({ path: inner, size: sizes.get(inner) ?? 0 }));
}

function sizeFault(contents: Content[], { fileBytes, totalBytes }: UploadRules): Text | null {
  const oversized = contents.find(({ size }) => size > fileBytes);
  if (oversized)
    return say('{file} is larger than the limit of {limit} for one file.', {
      file: own(oversized.path),
      limit: said.bytes(fileBytes),
    });
  return contents.reduce((sum, { size }) => sum + size, 0) > totalBytes
    ? say('Together these pass the limit of {limit}. Send fewer at a time.', { limit: said.bytes(totalBytes) })
    : null;
}

/** `slot` is the test case in whose own form the file was chosen. */
function doubtAbout({ path }: Content, slot: string, tests: string[]): Text | null {
  const file = own(path);
  if (!mayBeOutput(path))
    return say('{file} looks like an input or a program. Send what your program printed, or it may cost a try.', {
      file,
    });
  const [named, ...others] = matcherFor(tests)(path);
  return named && named !== slot && others.length === 0
    ? say('{file} looks like the output for {named}, but you are sending it for {slot}.', { file, named, slot })
    : null;
}

/** Asks about each test case that an unmatched file seems to be for. */
function questionsAbout(matches: Match[], tests: string[]): Rivals[] {
  const match = matcherFor(tests);
  const unmatched = new Set(matches.flatMap(({ path, test }) => (test ? [] : path)));
  const guessed = matches.map(({ path, test }) => ({ path, test: test ?? likelyTestOf(match, path) }));
  return byTestCase(guessed).filter(({ paths }) => paths.some((path) => unmatched.has(path)));
}

function questionLine({ test, paths }: Rivals): PreviewLine {
  const files = listed(paths.slice(0, MAX_LISTED).map(own), 'disjunction');
  return { text: say('{test}: {files}?', { test, files }), tone: 'error', rivals: { test, paths } };
}

function missingLines(matches: Match[], { whole }: UploadRules): PreviewLine[] {
  const present = new Set(matches.map(({ test }) => test));
  const missing = whole.filter((test) => !present.has(test)).length;
  if (missing === 0 || missing === whole.length) return [];
  const text = joined([
    say('Secret test cases without an output: {missing} of {all}.', { missing, all: whole.length }),
    say('A submission counts as a whole, so they will count as missing.'),
  ]);
  return [{ text, tone: 'warning' }];
}

/** Files that need a decision are listed first, and stay listed once it is made. */
function linesFor(all: Match[], questions: Rivals[], { assigned }: Choice): PreviewLine[] {
  const folders = rivalFolders(byTestCase(all));
  if (folders.length > 0) {
    const text = say('{folders} hold outputs for the same test cases. Choose only one folder.', {
      folders: listed(folders.slice(0, MAX_LISTED).map(own)),
    });
    return [{ text, tone: 'error' }];
  }
  const asked = new Set(questions.flatMap(({ paths }) => paths));
  const matches = all.filter(({ path }) => !asked.has(path));
  const disputed = new Set(matches.flatMap(({ test, fault }) => (fault && test) || []));
  const isOpen = ({ path, test, fault }: Match): boolean => !!fault || disputed.has(test ?? '') || assigned.has(path);
  const plain = ({ path, test }: Match): PreviewLine => ({ text: own(`${path} → ${test}`), tone: 'plain' });
  const open = matches.filter(isOpen).map((match): PreviewLine => {
    const { path, test, fault } = match;
    const text = test ? own(path) : say('{file} matches no test case.', { file: own(path) });
    return { text, tone: fault || disputed.has(test ?? '') ? 'error' : 'plain', pick: { path, test } };
  });
  const leftOut = [...assigned].flatMap(([path, test]): PreviewLine[] =>
    test ? [] : [{ text: own(path), tone: 'plain', pick: { path, test } }],
  );
  const settled = matches.filter((match) => !isOpen(match));
  const picks = [...open, ...leftOut].sort((a, b) => Number(b.tone === 'error') - Number(a.tone === 'error'));
  const tally = say('{outputs, plural, one {# output is} other {# outputs are}} ready to send.', {
    outputs: all.length,
  });
  const tallied: PreviewLine[] = all.some(({ fault }) => fault) ? [] : [{ text: tally, tone: 'plain' }];
  const dispute = matches.find(({ test, fault }) => test && fault)?.fault;
  return [
    ...(dispute ? [{ text: dispute, tone: 'error' } as const] : []),
    ...questions.slice(0, MAX_LISTED).map(questionLine),
    ...picks.slice(0, MAX_LISTED).sort((a, b) => `${a.pick?.path}`.localeCompare(`${b.pick?.path}`)),
    ...(all.length > MAX_LISTED ? tallied : settled.map(plain)),
  ];
}

/** `slot` is the test case whose own form the files were chosen in. */
export async function previewOf(choice: Choice, slot: string | null, rules: UploadRules): Promise<Preview> {
  const { files, assigned } = choice;
  // An archive that cannot be listed here is left for the server to explain.
  const found = (await Promise.all(files.map((file) => contentsOf(file).catch(() => [])))).flat();
  const contents = found.filter(({ path }) => assigned.get(path) !== '');
  const only = (text: Text | null, tone: PreviewLine['tone']): Preview => ({
    lines: text ? [{ text, tone }] : [],
    tests: new Map(),
    strays: [],
  });
  const tooLarge = sizeFault(contents, rules);
  if (tooLarge) return only(tooLarge, 'error');
  if (found.length === 0)
    return only(
      say('No outputs were found in it. Expected: {names}.', { names: expectedNames(rules.tests) }),
      'warning',
    );

  const empty = contents.find(({ size }) => size === 0);
  const isEmpty =
    empty && say('{file} is empty. Did your program run? Sending it may cost a try.', { file: own(empty.path) });
  if (slot && contents.length === 1)
    return only(isEmpty ?? doubtAbout(contents[0] as Content, slot, rules.tests), 'warning');

  // Only the server can look into these.
  const named = contents.filter(({ path }) => !/\.(tar|tgz|tar\.gz)$/i.test(path));
  const matches = [
    ...matchFiles(
      named.map(({ path }) => ({ path, slot: assigned.get(path) ?? null })),
      rules.tests,
    ),
  ];
  const questions = slot ? [] : questionsAbout(matches, rules.tests);
  const asked = new Set(questions.flatMap(({ paths }) => paths));
  const isSettled = named.length === contents.length && !matches.some(({ fault }) => fault);
  const lines = [
    ...linesFor(matches, questions, choice).map(({ pick, ...line }) => ({ ...line, ...(pick && !slot && { pick }) })),
    ...(isSettled ? missingLines(matches, rules) : []),
  ];
  return {
    lines: isEmpty ? [{ text: isEmpty, tone: 'warning' }, ...lines] : lines,
    tests: new Map(
      matches.flatMap(({ path, test }) => (test && (assigned.has(path) || !isArchive(path)) ? [[path, test]] : [])),
    ),
    strays: matches.flatMap(({ path, test }) => (test || asked.has(path) ? [] : path)),
  };
}
