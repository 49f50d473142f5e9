// What one path in a zip of test cases says about its file.

import { posix } from 'node:path';
import { isSource } from '../../../../common/match-names.ts';
import { inputName, ownInputName } from '../../problems/input-names.ts';
import type { TestKind } from '../../problems/model.ts';

type Side = 'input' | 'answer';

interface Marked {
  side: Side | null;
  stem: string;
}

const INPUT = 'inputs?|inp?|stdin';
const ANSWER =
  'outputs?|out|answers?|ans|stdout|expected|expect|solutions?|sol|results?|res|correct|labels|truth|keys?';

/** A name is marked by a word at its start or its end, but for a number: `in1`, `big_output`, `sample_input_2`. */
const marksOf = (words: string): Record<'whole' | 'start' | 'end', RegExp> => ({
  whole: new RegExp(`^(?:${words})$`, 'i'),
  start: new RegExp(`^(?:(?:${words})(?!\\p{L})[ _.-]?)+`, 'iu'),
  end: new RegExp(`(?:[ _.-]?(?<!\\p{L})(?:${words})){1,2}(?=[ _.-]?\\d*$)`, 'iu'),
});

const MARKS = { answer: marksOf(ANSWER), input: marksOf(INPUT) };
const SIDES: Side[] = ['answer', 'input'];

/** Too short or too common to mark anything but as an extension. */
const EXTENSIONS = {
  answer: /^(a|ok|tour)$/i,
  input: /^(a?tsp|vrp|w?cnf|mps|col|clq|stp|dzn)$/i,
};

const PAPERWORK = /^(read_?me|licen[cs]e|copying|notice|authors|changelog|makefile|dockerfile|todo)(\.(txt|rst))?$/i;
const DOCUMENT = /\.(pdf|docx?|odt|rtf|md|tex|html?)$/i;
const PROGRAM = /\.(exe|jar|class|pyc|pas)$/i;
const FOR_CONTESTANTS = /^(train(ing)?|sample_?submission)(_\p{L}+)?\.(csv|tsv|parquet)$/iu;

const SAMPLE_WORD = /(?<!\p{L})(?:s|ex)amples?(?!\p{L})|\.dummy(?!\p{L})/iu;
const NUMBERING = /^([ _.-]?(ts|test(_set)?|case)?[ _.-]?\d+[a-z]?|[_.-][a-z])?$/i;
/** Hash Code's first data set is scored like the others. */
const HASH_CODE_EXAMPLE = /^a_(an_)?example$/i;

export interface FileName {
  path: string;
  /** Whether the file is marked as an input or an answer. */
  side: Side | null;
  /** Whether any word of the path could mean an answer, even one that does not mark it. */
  hintsAtAnswer: boolean;
  /** The name without its mark and its extension. */
  stem: string;
  /** Without the words that mark a side, so that `in/1.txt` and `out/1.txt` have the same. */
  folders: string[];
  kind: TestKind;
}

/** Why a file is surely no input or answer; null if it may be one. */
export function whyPassedOver(base: string): string | null {
  if (PAPERWORK.test(base) || DOCUMENT.test(base)) return 'A document.';
  if (isSource(base) || PROGRAM.test(base)) return 'A program.';
  return FOR_CONTESTANTS.test(base) ? 'To give it to contestants, attach it to the statement.' : null;
}

/** Parts `sampleOutput` as `sample_output` is parted. */
const spaced = (name: string): string => name.replace(/(?<=\p{Ll})(?=(In|Out)put|Answer)/gu, '_');

function byWord(name: string): Marked {
  const words = spaced(name);
  for (const place of ['end', 'start'] as const) {
    const side = SIDES.find((one) => MARKS[one][place].test(words));
    if (!side) continue;
    const stem = words.replace(MARKS[side][place], '');
    // `input1_ref` may be the answer to `input1`, so a word at the start marks an input only before a number.
    return { side: side === 'input' && place === 'start' && /\p{L}/u.test(stem) ? null : side, stem };
  }
  return { side: null, stem: name };
}

const sideOfExtension = (extension: string): Side | undefined =>
  SIDES.find((side) => MARKS[side].whole.test(extension) || EXTENSIONS[side].test(extension));

/** An extension marks a file before a word does, so `answer1.in` is an input, and `1.in.out` an answer. */
function byBase(base: string): Marked {
  const [first = '', ...extensions] = base.split('.');
  // USACO's older archives have I.1 and O.1.
  if (/^[IO]\.\d+$/.test(base)) return { side: first === 'I' ? 'input' : 'answer', stem: extensions.join('') };
  // In `task.a.in` the letter names the test case.
  const sides = extensions.map((one, at) => (one === 'a' && at < extensions.length - 1 ? null : sideOfExtension(one)));
  const isFormat = (one: string, at: number): boolean =>
    /^(txt|tar|opt)$/i.test(one) || (at === extensions.length - 1 && /^[a-z]/i.test(one));
  const stem = [first, ...extensions.filter((one, at) => !sides[at] && !isFormat(one, at))].join('.');
  const side = SIDES.find((one) => sides.includes(one));
  if (!side) return byWord(stem);
  // `1.in.ref` may be the answer to `1.in`.
  const endsInOtherWord = !sides.at(-1) && !/^(txt|\d.*)$/i.test(extensions.at(-1) ?? '');
  return { side: side === 'input' && endsInOtherWord ? null : side, stem };
}

/** A sample's answer is shown to all, so `sample` must end the name, but for a number: `sample_mean` is no sample. */
function namesSample(name: string): boolean {
  const found = SAMPLE_WORD.exec(name);
  return found !== null && NUMBERING.test(name.slice(found.index + found[0].length)) && !HASH_CODE_EXAMPLE.test(name);
}

function kindOf(folders: string[], stem: string): TestKind {
  if (folders.findLast((folder) => /^(samples?|secret)$/i.test(folder))?.toLowerCase() === 'secret') return 'secret';
  const folder = folders.at(-1) ?? '';
  return (/^(s|ex)ample/i.test(folder) && namesSample(folder)) || namesSample(stem) ? 'sample' : 'secret';
}

export const mentionsSample = (name: string): boolean => SAMPLE_WORD.test(name);

/** The stem without a word that marks a side, where an extension has marked the file already. */
export const bareStem = ({ stem }: FileName): string => byWord(stem).stem;

/** A folder's mark counts only beside plain words: `sample_inputs` is marked, and `out_of_range` is not. */
function byFolder(folder: string): Marked {
  const marked = byWord(folder);
  const rest = marked.stem.replace(/^(files|data|tests?)$/i, '');
  const isMarked = marked.side !== null && /^(samples?|examples?|secret)?[_-]?\d*$/i.test(rest);
  return isMarked ? { side: marked.side, stem: rest } : { side: null, stem: folder };
}

/** The first `shared` folders hold every file of the zip, so they mark none as an input or an answer. */
export function readFileName(path: string, shared: number): FileName {
  const parts = path.split('/');
  const { side, stem } = byBase(parts.at(-1) ?? '');
  const around = parts.slice(0, -1).slice(Math.max(0, shared - 1), shared);
  const marked = parts.slice(shared, -1).map(byFolder);
  const folders = [...around, ...marked.map(({ stem }) => stem)].filter(Boolean);
  const words = spaced([...around, ...parts.slice(shared)].join('/')).match(/\p{L}+/gu) ?? [];
  return {
    path,
    side: side ?? marked.findLast((folder) => folder.side)?.side ?? null,
    hintsAtAnswer: words.some((word) => MARKS.answer.whole.test(word)),
    stem,
    folders,
    // The test case of `sample1/input.txt` is named by its folder.
    kind: stem ? kindOf(folders, stem) : kindOf(folders.slice(0, -1), folders.at(-1) ?? ''),
  };
}

/** What contestants save an input as, where its own name says more than NAME.in would; else null. */
export function downloadName(path: string): string | null {
  const base = posix.basename(path);
  if (/\.(inp?|input|stdin)(\.|$)/i.test(base)) return null;
  const isOwnText = /[a-z].*\.txt$/i.test(base) && byBase(base).stem === base.slice(0, -'.txt'.length);
  return isOwnText && inputName.safeParse(base).success ? base : ownInputName(base);
}
