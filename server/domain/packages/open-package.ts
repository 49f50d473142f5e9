import { invalid } from '../../base/refusal.ts';
import { type LinejudgeSettings, readLinejudgeSettings } from './linejudge-settings.ts';
import type { PackageFiles } from './package-files.ts';
import { type ProblemSettings, readProblemSettings } from './problem-settings.ts';

/** A package's files, with the two settings files that say how to read the rest. */
export interface OpenPackage {
  files: PackageFiles;
  problem: ProblemSettings;
  settings: LinejudgeSettings;
}

export async function openPackage(files: PackageFiles): Promise<OpenPackage> {
  if (!files.has('problem.yaml')) throw invalid('problem.yaml is a folder. Make it a file of settings.');
  const problem = await readProblemSettings(files);
  if (problem.dialogue) {
    throw invalid(
      `problem.yaml: this problem is ${problem.dialogue}, so judging it means running the contestant's program, ` +
        'which this judge never does. Choose a problem with one output for each input.',
    );
  }
  const settings = await readLinejudgeSettings(files);
  for (const note of [...settings.notes, ...problem.notes]) files.notes.add(note);
  return { files, problem, settings };
}
