import type { Limits } from '../../base/settings.ts';
import type { Origin, ProblemContent } from '../problems/model.ts';
import { fallbackUuid } from './fallback-uuid.ts';
import { askAboutDomjudge } from './idle-settings.ts';
import { openPackage } from './open-package.ts';
import type { PackageFiles } from './package-files.ts';
import { readPrograms } from './read-programs.ts';
import { readStatement } from './read-statement.ts';
import { readTestSet } from './read-test-set.ts';

export async function readIcpc(
  files: PackageFiles,
  limits: Limits,
): Promise<Omit<ProblemContent, 'origin'> & Pick<Origin, 'metadata'>> {
  files.refuseBrokenLinks(/^(data|lib|attachments|linejudge\.yaml|(problem_)?statement|(input|output)_\w+)\b/);
  const open = await openPackage(files);
  const { title, statement } = await readStatement(open);
  const programs = await readPrograms(open);
  const { comparison, groups, testCases, shown } = await readTestSet(open, programs, limits.inputBytes);
  await askAboutDomjudge(files, programs.checkers.length > 0);
  const objective = open.settings.objective ?? (open.problem.isMinimised ? 'min' : null);
  if (objective && programs.checkers.length === 0 && !comparison.measure)
    files.notes.add(`"objective: ${objective}" means nothing until there is a checker to give values.`);
  const { uuid, ...withoutUuid } = open.problem.metadata;
  return {
    title,
    example: open.settings.example,
    level: open.settings.level,
    topics: open.settings.topics,
    statement: { ...statement, ...shown },
    metadata: uuid === fallbackUuid(title, statement) ? withoutUuid : open.problem.metadata,
    rules: { ...programs, comparison, groups, objective, solverOverrules: false },
    testCases,
  };
}
