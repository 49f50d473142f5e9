import type { Limits } from '../../base/settings.ts';
import type { Origin, ProblemContent } from '../problems/model.ts';
import { fallbackUuid } from './fallback-uuid.ts';
import { askAboutDomjudge } from './idle-settings.ts';
import { openPackage } from './open-package.ts';
import type { PackageFiles } from './package-files.ts';
import { readPuzzle } from './puzzle-package.ts';
import { readExplanations } from './read-explanations.ts';
import { readPrograms } from './read-programs.ts';
import { readStatement } from './read-statement.ts';
import { readTestSet } from './read-test-set.ts';
import { readStarters } from './starters.ts';

export async function readIcpc(
  files: PackageFiles,
  limits: Limits,
): Promise<Omit<ProblemContent, 'origin'> & Pick<Origin, 'metadata'>> {
  files.refuseBrokenLinks(/^(data|lib|attachments|linejudge\.yaml|(problem_)?statement|(input|output)_\w+)\b/);
  const open = await openPackage(files);
  const { title, titles, statement } = await readStatement(open);
  const explanations = await readExplanations(open, statement);
  const { uuid, ...withoutUuid } = open.problem.metadata;
  const metadata = uuid === fallbackUuid(title, statement) ? withoutUuid : open.problem.metadata;
  const { example, level, topics } = open.settings;
  const described = { title, titles, example, level, topics, statement: { ...statement, ...explanations }, metadata };
  if (open.settings.puzzle) return { ...described, ...(await readPuzzle(open, open.settings.puzzle.answers)) };

  const programs = await readPrograms(open);
  const { comparison, groups, testCases, shown } = await readTestSet(open, programs, limits.inputBytes);
  await askAboutDomjudge(files, programs.checkers.length > 0);
  const objective = open.settings.objective ?? (open.problem.isMinimised ? 'min' : null);
  if (objective && programs.checkers.length === 0 && !comparison.measure)
    files.notes.add(`"objective: ${objective}" means nothing until there is a checker to give values.`);
  return {
    ...described,
    statement: { ...described.statement, ...shown, ...(await readStarters(files)) },
    rules: { ...programs, comparison, groups, objective, solverOverrules: false, puzzle: null },
    testCases,
  };
}
