import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ComparisonRules } from '../../worker/compare/rules.ts';
import { invalid } from '../refusal.ts';
import { linejudgeSettings, parseSettings } from './settings-file.ts';

export async function readComparison(problemFolder: string): Promise<ComparisonRules> {
  const text = await readFile(join(problemFolder, 'linejudge.yaml'), 'utf8').catch(() => {
    throw invalid(`${problemFolder} has no linejudge.yaml. Give the folder of a problem package.`);
  });
  return parseSettings(linejudgeSettings, 'linejudge.yaml', text).comparison;
}
