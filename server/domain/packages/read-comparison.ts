import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ComparisonRules } from '../../../common/compare/rules.ts';
import { invalid } from '../../base/refusal.ts';
import { defaultValidatorRules, groupFileOf, readDataSettings, type SettingsByFolder } from './data-settings.ts';
import { unreadable } from './disk-entries.ts';
import { readLinejudgeSettings } from './linejudge-settings.ts';
import { NotUnderstood } from './not-understood.ts';
import { readProblemSettings } from './problem-settings.ts';
import type { SettingsSource } from './settings-file.ts';
import { decodedText, requireSmall } from './text-files.ts';

/** A package's comparison rules, from its settings files alone. */
export async function readComparison(problemFolder: string): Promise<ComparisonRules> {
  const source: SettingsSource = {
    notUnderstood: new NotUnderstood(),
    has: (path) => existsSync(join(problemFolder, path)),
    async text(path) {
      const onDisk = join(problemFolder, path);
      const refuse = (error: unknown): never => {
        throw unreadable(onDisk, error);
      };
      requireSmall(path, (await stat(onDisk).catch(refuse)).size);
      return decodedText(onDisk).catch(refuse);
    },
  };
  const { comparison, puzzle } = await readLinejudgeSettings(source);
  if (puzzle) throw invalid(`${problemFolder} is a puzzle, whose answers are in its linejudge.yaml and not in a file.`);
  if (comparison) return comparison;
  if (!source.has('problem.yaml')) {
    throw invalid(`${problemFolder} has no problem.yaml. Give the folder of a problem package.`);
  }

  const problem = await readProblemSettings(source);
  const folders: SettingsByFolder = new Map();
  for (const folder of ['', 'secret']) {
    const path = groupFileOf(source, folder);
    if (path) folders.set(folder, await readDataSettings(source, path, problem));
  }
  return defaultValidatorRules(
    problem,
    folders,
    problem.validation.includes('custom') || source.has('output_validator'),
  );
}
