import { countWhile } from './count-while.ts';
import { groupedBy } from './grouped-by.ts';
import * as said from './words/quantities.ts';
import { joined, listed, own, say, type Text } from './words/say.ts';

// Pure, and free of Node's modules: the upload page runs this same code to show the match before sending.

const OUTPUT_EXTENSION = /\.(out|output|txt|text|ans|answer|res|result|sol|dat|in|gz|ok|csv|tsv|tour)$/;
const COPY_MARK = /(\s*\(\d+\)|(\s+-)?\s+copy(\s+\d+)?)$/;
const OUTPUT_WORD = /^(output|out|answer|ans)[\s._-]*(?=.)|(?!^)[\s._-]+(output|out|answer|ans)$/;
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^/.]|Thumbs\.db$|desktop\.ini$)/i;
const SOURCE = /\.(py|ipynb|c|cc|cpp|h|hpp|java|kt|js|mjs|ts|rs|go|cs|rb|hs|sh|bat)$/i;
export const isSource = (path: string): boolean => SOURCE.test(path);
export const isArchive = (path: string): boolean => /\.(zip|tar|tgz|gz)$/i.test(path);
const isInputOrProgram = (path: string): boolean => SOURCE.test(path) || /\.(in|pyc|class|exe|o|md)$/i.test(path);

/** What an operating system adds to a folder or an archive unasked. */
export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}

/** Whether a file is neither clutter, nor an input or a program that was packed along with the outputs. */
export function mayBeOutput(path: string): boolean {
  return !isClutter(path) && !isInputOrProgram(path);
}

/** The upload form's field for the test cases that were chosen by hand. No test case can have this name. */
export const ASSIGNED_FIELD = '_assigned';

const MAX_LAYERS = 8;

/** The name itself, then with each layer of decoration taken off in turn. */
function plainerForms(fileName: string): string[] {
  const forms = [fileName];
  for (let name = fileName; ; ) {
    const layer = [OUTPUT_EXTENSION, COPY_MARK, OUTPUT_WORD].find((pattern) => pattern.test(name));
    if (!layer || forms.length > MAX_LAYERS) return forms;
    name = name.replace(layer, '');
    forms.push(name);
  }
}

/** A name's runs of letters and of digits, without leading zeros. */
function wordsOf(name: string): string[] {
  return (name.toLowerCase().match(/\p{L}+|\d+/gu) ?? []).map((word) => word.replace(/^0+(?=\d)/, ''));
}

export type Matcher = (path: string) => string[];

/** Gives the test cases that a file's name may mean: none, one, or several where it is ambiguous. */
export function matcherFor(testNames: string[]): Matcher {
  const exact = new Map(testNames.map((name) => [name.toLowerCase(), name]));
  const byWords = groupedBy(testNames, (name) => wordsOf(name).join(' '));
  const mostWords = [...byWords.keys()].reduce((most, words) => Math.max(most, words.split(' ').length), 0);

  /** The longest stretches of words that are a test case's name, as in `my-small-final`. */
  const contained = (name: string): string[] => {
    // A number stuck to a word, as in `v2` or `prob6`, is seldom meant as a test case.
    const words = wordsOf(name.replace(/(^|[^\p{L}\d])(?!(?:test|case|input)\d)(\p{L}+)\d+/gu, '$1$2'));
    const found = new Set<string>();
    for (let start = 0, covered = 0; start < words.length; start++) {
      for (let end = Math.min(words.length, start + mostWords); end > Math.max(start, covered); end--) {
        const names = byWords.get(words.slice(start, end).join(' '));
        if (!names) continue;
        for (const match of names) found.add(match);
        covered = end;
      }
    }
    return [...found];
  };

  const sorted = [...exact.keys()].sort();
  /** The test cases whose names begin with `start`. Numbers match whole: 1 does not match 10. */
  const startingWith = (start: string): string[] => {
    const low = countWhile(sorted.length, (place) => (sorted[place] as string) < start);
    const splitsNumber = (name: string): boolean => /^\d\d/.test(name.slice(start.length - 1));
    const found = sorted.slice(low, low + NAMES_LISTED).filter((name) => start && name.startsWith(start));
    return found.some(splitsNumber) ? [] : found.map((name) => exact.get(name) as string);
  };

  return (path) => {
    const [file = '', folder] = path.toLowerCase().slice(-300).split(/[\\/]/).reverse();
    const forms = plainerForms(file.trim());
    const plainest = forms.at(-1) ?? '';
    // A package's group becomes part of its test cases' names: `group1/03.out` means `group1-03`.
    const candidates = folder ? [...forms.map((form) => `${folder}-${form}`), ...forms] : forms;
    for (const form of candidates) {
      const name = exact.get(form);
      if (name) return [name];
    }
    const named = byWords.get(wordsOf(plainest).join(' ')) ?? contained(plainest);
    const byFolder = exact.get(folder ?? '');
    if (named.length > 0 || byFolder) return named.length > 0 ? named : [byFolder as string];
    if (isInputOrProgram(path)) return [];
    if (testNames.length === 1) return testNames;
    const [start = ''] = plainest.split('.');
    // The remainder must be a whole word of the file's name, and not a fragment of one such as "answers".
    return wordsOf(file).includes(wordsOf(start)[0] ?? '') ? startingWith(start) : [];
  };
}

const NAMES_LISTED = 12;

export function expectedNames(testNames: string[], ending = '.out'): Text {
  const first = testNames.slice(0, NAMES_LISTED).map((name) => name + ending);
  return said.andMore(own(first.join(', ')), testNames.length - NAMES_LISTED);
}

export interface Match {
  path: string;
  test: string | null;
  /** Why the file cannot be sent, with the remedy. */
  fault: Text | null;
}

/** Pairs each file with its test case, one at a time. A file whose `slot` is given may have any name. */
export function* matchFiles(files: { path: string; slot: string | null }[], testNames: string[]): Iterable<Match> {
  const match = matcherFor(testNames);
  const taken = new Map<string, string>();
  const matchOne = (path: string, slot: string | null): Match => {
    const [test, ...others] = slot ? [slot] : match(path).slice(0, NAMES_LISTED);
    const file = own(path);
    const refused = (why: Text): Match => {
      const remedy = isInputOrProgram(path)
        ? say('Leave out inputs and programs, and send what your program printed.')
        : say('Name it after its test case: {names}.', { names: expectedNames(testNames) });
      return { path, test: null, fault: joined([why, remedy]) };
    };
    if (!test) return refused(say('{file} matches no test case.', { file }));
    if (others.length > 0)
      return refused(say('{file} could be for {tests}.', { file, tests: listed([test, ...others], 'disjunction') }));
    if (!slot && SOURCE.test(path)) {
      const fault = say(
        '{file} looks like your program. Send what it printed. If this is the output, rename it to {name}.',
        { file, name: own(`${test}.out`) },
      );
      return { path, test: null, fault };
    }
    const rival = taken.get(test);
    taken.set(test, path);
    return {
      path,
      test,
      fault:
        rival === undefined
          ? null
          : say('{other} and {file} are both for {test}. Send only one of them.', { other: own(rival), file, test }),
    };
  };
  for (const { path, slot } of files) yield matchOne(path, slot);
}
