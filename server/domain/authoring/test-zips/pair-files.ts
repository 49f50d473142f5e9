// The first reading of a zip. Contestants download inputs, so a file is one only on evidence. Else the setter is asked.

import { posix } from 'node:path';
import { groupedBy } from '../../../../common/grouped-by.ts';
import { bareStem, type FileName, readFileName, whyPassedOver } from './file-names.ts';
import { nameTests, sharedFolders } from './name-tests.ts';
import type { Reading } from './reading.ts';

/** Beside inputs that are named as such, these are a problem's figures and settings. */
const STRAY = /\.(png|jpe?g|gif|svg|json|xml|ya?ml|toml|ini|cfg|conf|zip)$/i;

/** Ways to tell that two files go together, the surest first. */
const PAIRING_KEYS: ((file: FileName) => string)[] = [
  ({ folders, stem }) => [...folders, stem].join('/'),
  // `input1.in` with `output01.out`, and Kaggle's `test.csv` with `solution.csv`.
  (file) => [...file.folders, bareStem(file).replace(/^test$|(?<!\d)0+(?=\d)/gi, '')].join('/'),
  // `tests/1.in` with `jury/1.out`. A secret answer must not become a sample's.
  ({ kind, stem }) => `${kind}/${stem}`,
];

/** Each input's answer. Two files are paired only if no other file could take the place of either. */
function pairAnswers(files: FileName[]): Map<FileName, FileName> {
  const answers = new Map<FileName, FileName>();
  let free = files;
  for (const keyOf of PAIRING_KEYS) {
    const taken = new Set<FileName>();
    for (const group of groupedBy(free, (file) => keyOf(file).toLowerCase()).values()) {
      const bySide = groupedBy(group, ({ side }) => side ?? 'unmarked');
      const [answer, otherAnswer] = bySide.get('answer') ?? [];
      const [input, otherInput] = bySide.get('input') ?? bySide.get('unmarked') ?? [];
      if (!answer || !input || otherAnswer || otherInput) continue;
      answers.set(input, answer);
      taken.add(input).add(answer);
    }
    free = free.filter((file) => !taken.has(file));
  }
  return answers;
}

/** Files that differ in one number alone, such as 1.txt to 9.txt, cannot be each other's answers. */
const isOneSeries = (files: FileName[]): boolean =>
  new Set(files.map(({ path }) => path.replace(/(?<!\d)\d+(?=\D*$)/, '*'))).size === 1;

type Doubt = Pick<Reading, 'role' | 'reason'>;

/** Why each file that is not marked as an answer is no input either. An input has no entry. */
function doubtsAbout(files: FileName[], answers: Map<FileName, FileName>): Map<FileName, Doubt> {
  const doubts = new Map<FileName, Doubt>();
  const unmarked = files.filter(({ side }) => side === null);
  const hasMarkedInputs = files.some(({ side }) => side === 'input');
  const areInputs = !hasMarkedInputs && isOneSeries(unmarked);
  for (const file of files.filter((one) => one.side !== 'answer' && !answers.has(one))) {
    const isPlainInput = file.side === 'input' || areInputs;
    if (!isPlainInput && STRAY.test(file.path) && hasMarkedInputs)
      doubts.set(file, { role: 'passed-over', reason: 'It is not named like the inputs.' });
    else if (file.hintsAtAnswer) doubts.set(file, { role: 'undecided', reason: 'Its name may mean an answer.' });
    else if (!isPlainInput)
      doubts.set(file, { role: 'undecided', reason: 'Its name does not say whether it is an input.' });
  }
  return doubts;
}

export function pairFiles(paths: string[]): Reading[] {
  const reasons = paths.map((path) => whyPassedOver(posix.basename(path)));
  const candidates = paths.filter((_, index) => !reasons[index]);
  const shared = sharedFolders(candidates.map((path) => path.split('/').slice(0, -1)));
  const all = paths.map((path) => readFileName(path, shared));
  const files = all.filter((_, index) => !reasons[index]);

  const answers = pairAnswers(files);
  const doubts = doubtsAbout(files, answers);
  const inputs = files.filter((file) => file.side !== 'answer' && !doubts.has(file));
  const undecided = files.filter((file) => doubts.get(file)?.role === 'undecided');
  const names = new Map([...nameTests(undecided), ...nameTests(inputs)]);
  for (const [input, answer] of answers) names.set(answer, names.get(input) as string);

  return all.map((file, index): Reading => {
    const { path, side, kind } = file;
    const test = names.get(file) ?? (nameTests([file]).get(file) as string);
    const reason = reasons[index];
    if (reason) return { path, test, role: 'passed-over', reason };
    return { path, test, role: side === 'answer' ? side : kind, reason: '', ...doubts.get(file) };
  });
}
