// Settings of an ICPC package that are spelt rightly, and still have no effect where they stand.
import type { Group, TestCaseContent } from '../problems/model.ts';
import { type DataSettings, groupFileOf, parentOf, type SettingsByFolder } from './data-settings.ts';
import { LINEJUDGE_FILE } from './linejudge-settings.ts';
import type { OpenPackage } from './open-package.ts';
import type { PackageFiles } from './package-files.ts';
import { SCORE_KEYS, type Scores } from './scores.ts';

const DOMJUDGE_FILE = 'domjudge-problem.ini';
const HARMLESS_IN_DOMJUDGE = [
  'name',
  'short-name',
  'externalid',
  'probid',
  'color',
  'timelimit',
  'allow_submit',
  'allow_judge',
];

/** Asks about scores that have no effect, such as max_score in a legacy or pass-fail package, or on a test case. */
export function askAboutUnreadScores(
  files: PackageFiles,
  folders: SettingsByFolder,
  cases: Map<string, DataSettings>,
  { keysReadIn }: Scores,
): void {
  const ask = (path: string, settings: DataSettings, read: readonly string[]): void => {
    for (const key of SCORE_KEYS) if (settings[key] && !read.includes(key)) files.notUnderstood.add(path, key);
  };
  for (const [folder, settings] of folders) ask(groupFileOf(files, folder) as string, settings, keysReadIn(folder));
  for (const [place, settings] of cases) ask(`data/${place}.yaml`, settings, []);
}

/** The groups that `groups` lists or requires, and that have no test case, directly or in a subgroup. */
export function emptyGroups(groups: Group[], testCases: TestCaseContent[]): string[] {
  const filled = new Set(['']);
  for (const { settings } of testCases) for (let up = settings.group; up !== ''; up = parentOf(up)) filled.add(up);
  return [...new Set(groups.flatMap(({ name, requires }) => [name, ...requires]))].filter((name) => !filled.has(name));
}

/** A mistyped name of a group would leave its test cases summed, or its requirement always met. */
export function askAboutOwnGroups({ files, settings }: OpenPackage, testCases: TestCaseContent[]): void {
  const { groups = [], empty_groups } = settings;
  const meant = new Set(empty_groups);
  const ask = (text: string): void => files.notUnderstood.add(LINEJUDGE_FILE, text);
  for (const name of emptyGroups(groups, testCases)) if (!meant.has(name)) ask(`group without test cases: ${name}`);
  for (const { name, aggregation, points } of groups)
    if (points !== undefined && aggregation !== 'product') ask(`groups: ${name}: points`);
}

/** DOMjudge's own file may weigh the problem, or name a checker that is installed there. */
export async function askAboutDomjudge(files: PackageFiles, hasChecker: boolean): Promise<void> {
  if (!files.has(DOMJUDGE_FILE)) return;
  for (const [index, line] of (await files.text(DOMJUDGE_FILE)).split('\n').entries()) {
    const [key = '', value = ''] = line.split('=').map((part) => part.replace(/['"]/g, '').trim());
    const isHonoured = key === 'points' ? value === '1' : key === 'special_compare' && hasChecker;
    if (value && !/^[;#]/.test(key) && !HARMLESS_IN_DOMJUDGE.includes(key) && !isHonoured)
      files.notUnderstood.add(`${DOMJUDGE_FILE}, line ${index + 1}`, line.trim());
  }
}
