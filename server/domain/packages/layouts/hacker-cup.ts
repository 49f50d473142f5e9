import { type Entry, type FolderEntry, folderHolding } from '../entries.ts';
import type { Reader } from './description.ts';

const SAMPLE_INPUT = '_sample_input.txt';
const SUFFIXES = ['.md', '.html', '.in', '.out', '.cpp', SAMPLE_INPUT, '_sample_output.txt'];
const FIGURE = /^\d+\.(jpe?g|png|gif)$/;
const PHOTO = /\{\{PHOTO_ID:(\d+)[^{}]{0,100}\}\}/g;
/** Each constraint has a line, which Markdown would join to the next. */
const LINE_OF_MATHS = /\\\)$/gm;

const TOLERANCE = /(?:absolute|relative)[^.]{0,80}?10\W{0,3}\^\W{0,3}-(\d{1,2})/i;
const SEVERAL_ANSWERS =
  /\b(multiple|several|more than one)\b[^.]{0,80}\b(answers?|solutions?|outputs?)\b|\b(output|print) any\b|\bany (valid|such|correct)\b[^.]{0,60}\baccepted/i;

/** The names of the problems among these files. */
export function hackerCupProblems(names: { keys(): Iterable<string>; has(name: string): boolean }): string[] {
  return [...names.keys()]
    .flatMap((name) => (name.endsWith(SAMPLE_INPUT) ? name.slice(0, -SAMPLE_INPUT.length) : []))
    .filter((stem) => names.has(`${stem}.md`) || names.has(`${stem}.html`));
}

/** One problem's files, with all of the round's figures. */
export function hackerCupFolder(round: Map<string, Entry>, stem: string): FolderEntry {
  const own = SUFFIXES.map((suffix) => stem + suffix);
  return folderHolding(new Map([...round].filter(([name]) => own.includes(name) || FIGURE.test(name))));
}

export const readHackerCup: Reader = async (files) => {
  const [stem = ''] = hackerCupProblems(new Set(files.paths));
  const path = files.has(`${stem}.md`) ? `${stem}.md` : `${stem}.html`;
  const text = await files.text(path);
  const figures = files.paths.filter((name) => FIGURE.test(name));
  files.passOver(figures);
  const shown = (_photo: string, id: string): string => {
    const name = figures.find((one) => one.startsWith(`${id}.`)) ?? `${id}.jpg`;
    return path.endsWith('.md') ? `![](${name})` : `<img src="${name}" alt="">`;
  };
  const digits = TOLERANCE.exec(text)?.[1];
  if (digits)
    files.notes.add(`Numbers may differ by 1e-${digits}, absolutely or relatively, as the statement seems to say.`);
  if (SEVERAL_ANSWERS.test(text))
    files.doubt(
      `${path} seems to allow several right answers. Hacker Cup publishes no checkers, so add one, or only the published output is accepted.`,
    );
  return {
    title: stem.replace(/[_-]+/g, ' ').replace(/\b\p{Ll}/gu, (letter) => letter.toUpperCase()),
    statements: [{ path, language: 'en' }],
    rewriteStatement: (written) => written.replace(PHOTO, shown).replace(LINE_OF_MATHS, '$&  '),
    attachments: [],
    samples: [{ name: 'sample', input: { path: stem + SAMPLE_INPUT }, answer: `${stem}_sample_output.txt` }],
    subtasks: [
      {
        name: '',
        aggregation: 'sum',
        points: 1,
        tests: [{ name: stem, input: { path: `${stem}.in` }, answer: `${stem}.out` }],
      },
    ],
    checker: null,
    tolerance: digits ? Number(`1e-${digits}`) : undefined,
    solver: files.has(`${stem}.cpp`) ? `${stem}.cpp` : undefined,
    wrongSolvers: [],
    validators: [],
  };
};
