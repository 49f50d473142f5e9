import { posix } from 'node:path';
import { isSource } from '../../../common/match-names.ts';
import { invalid } from '../../base/refusal.ts';
import type { StagedFile } from '../../base/uploads/staging.ts';
import { inputName } from '../problems/input-names.ts';
import type { TestKind } from '../problems/model.ts';
import { testName } from '../problems/test-names.ts';

type Role = 'input' | 'answer';

/** As packages, Polygon and CMS name them: 01.in and 01.ans; 01 and 01.a; input1.txt and output1.txt. The first decides. */
const NAMINGS: [Role, RegExp][] = [
  ['input', /^(.+)\.in(?:\.txt)?$/i],
  ['answer', /^(.+)\.(?:ans|out|a|sol|ok)(?:\.txt)?$/i],
  ['answer', /^(?:output|answer)[_.-]?(.+?)(?:\.txt)?$/i],
  ['input', /^(.+)\.dat(?:\.txt)?$/i],
  ['input', /^(.+)[_.-]input(?:\.txt)?$/i],
  ['answer', /^(.+)[_.-](?:output|answer)(?:\.txt)?$/i],
  ['input', /^input[_.-]?(.+?)(?:\.txt)?$/i],
  ['input', /^([^.]+)$/],
];

/** Such as berlin52.tsp. Beside inputs that are named as above, one would more likely be a stray. */
const OWN_NAME: [Role, RegExp] = ['input', /^(.+?)\.(?:tar\.)?(?!(?:pdf|docx?|md|html?|ya?ml|exe)$)[^.]+$/i];

const PAPERWORK =
  /(^|\/)(read_?me|licen[cs]e|copying|notice|authors|changelog|makefile|dockerfile|todo)(\.(md|txt|rst|html))?$/i;

/** What comes with a folder of test cases, and is none. */
export const isPaperwork = (path: string): boolean => PAPERWORK.test(path);

/** A sample's answer is shown to all, so only a name that can mean nothing else makes one: `sample_mean` does not. */
function kindOf(folders: string[], stem: string): TestKind {
  const marked = folders.findLast((folder) => /^(samples?|secret)$/i.test(folder));
  if (marked?.toLowerCase() === 'secret') return 'secret';
  const isInSamples = marked !== undefined && marked === folders.at(-1);
  return isInSamples || /^samples?([_.-]?\d+|[_.-][a-z])?$/i.test(stem) ? 'sample' : 'secret';
}

export interface Pair {
  kind: TestKind;
  input?: StagedFile;
  answer?: StagedFile;
  inputName?: string;
}

/** Pairs inputs with answers by name, and reports every file that does not fit. */
export function pairUp(files: StagedFile[]): Map<string, Pair> {
  const pairs = new Map<string, Pair>();
  const faults: string[] = [];
  const namingOf = (base: string): [Role, RegExp] | undefined => NAMINGS.find(([, pattern]) => pattern.test(base));
  const keepsNames = !files.some(({ name }) => namingOf(posix.basename(name))?.[0] === 'input');
  // As in/01.txt and out/01.txt, whose own names say nothing.
  const byFolder = (path: string): [Role, RegExp] | undefined => {
    const [, side] = /(?:^|\/)(in|out)(?:puts?)?\/(?![^/]*(?:in|out)put)[^/.]+(?:\.txt)?$/i.exec(path) ?? [];
    return side ? [side.toLowerCase() === 'in' ? 'input' : 'answer', /^([^.]+)/] : undefined;
  };
  for (const file of files) {
    const folders = file.name.split('/');
    const base = folders.pop() ?? '';
    const hasOwnName =
      keepsNames && !byFolder(file.name) && !namingOf(base) && !isSource(base) && inputName.safeParse(base).success;
    const [role, naming] = hasOwnName ? OWN_NAME : (byFolder(file.name) ?? namingOf(base) ?? []);
    const stem = naming?.exec(base)?.[1];
    if (!role || !stem) {
      faults.push(`${file.name} is neither an input (NAME.in) nor an answer (NAME.ans or NAME.out).`);
      continue;
    }
    const kind = kindOf(folders, stem);
    const name = kind === 'sample' && !/^sample/i.test(stem) ? `sample-${stem}` : stem;
    const pair = pairs.get(name) ?? { kind };
    const nameFault = testName.safeParse(name).error?.issues[0]?.message;
    if (nameFault) faults.push(`${file.name}: ${nameFault}`);
    else if (pair[role])
      faults.push(`${pair[role].name} and ${file.name} are both the ${role} of ${name}. Rename one.`);
    else
      pairs.set(name, {
        ...pair,
        kind: kind === 'secret' ? kind : pair.kind,
        [role]: file,
        ...(hasOwnName && { inputName: base }),
      });
  }
  for (const { input, answer } of pairs.values())
    if (!input) faults.push(`${answer?.name} has no input of the same name.`);
  if (files.length === 0) faults.push('It holds no test cases.');
  if (faults.length > 0) throw invalid(`Nothing was added.\n${faults.slice(0, 20).join('\n')}`).at('archive');
  return pairs;
}
