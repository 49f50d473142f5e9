import { runsContestants } from './entries.ts';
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
  const problem = await readProblemSettings(files);
  if (problem.dialogue) throw runsContestants('problem.yaml', problem.dialogue);
  const settings = await readLinejudgeSettings(files);
  for (const note of [...settings.notes, ...problem.notes]) files.notes.add(note);
  return { files, problem, settings };
}
