// A task of Terry has no test files: each contestant's input is made from a seed.
import { posix } from 'node:path';
import { z } from 'zod';
import type { Program } from '../../../../common/programs/program.ts';
import type { PackageFiles } from '../package-files.ts';
import { parseSettings, points, word } from '../settings-file.ts';
import type { Reader } from './description.ts';
import { gatherProgram, sourceNamed, UNCHECKED } from './gather-program.ts';

const taskYaml = z.object({
  name: word,
  description: word.optional(),
  max_score: points,
  submission_timeout: word.optional(),
});

/** Such a checker finds the built solution by changing "checker" in its own path. */
async function withSolution(files: PackageFiles, checker: string, solution: string): Promise<Program | null> {
  const checking = await gatherProgram(files, checker, '.');
  const solving = await gatherProgram(files, solution, '.');
  if (checking?.language !== 'python' || solving?.language !== 'cpp') return null;
  const path = 'output_validator/terry';
  const own = [checking, solving].flatMap((program) =>
    Object.entries(program.files).map(([file, hash]) => [path + file.slice(program.path.length), hash]),
  );
  const scripts = {
    build: `g++ -O2 -o '${checker.replace('checker', 'solution')}' '${solution}'`,
    run: `exec python3 -B '${checker}' "$@"`,
  };
  for (const [name, line] of Object.entries(scripts))
    own.push([`${path}/${name}`, (await files.takeText(name, `#!/bin/sh\n${line}\n`)).hash]);
  return { path, language: 'script', files: Object.fromEntries(own) };
}

export const readTerry: Reader = async (files) => {
  files.refuseBrokenLinks(/^managers\b/);
  const task = await parseSettings(taskYaml, files, 'task.yaml', await files.text('task.yaml'));
  const manager = (name: string): string | undefined => sourceNamed(files, `managers/${name}`);
  const checker = manager('checker') ?? 'managers/checker';
  const solution = manager('solution');
  if (task.submission_timeout)
    files.notes.add(
      `task.yaml: an input lasts ${task.submission_timeout} s in Terry. Here, time the problem in its contest.`,
    );
  files.notes.add('Turn on personal inputs in its contest, for each contestant to get their own as in Terry.');
  const validatorArguments = ['0'];
  return {
    title: task.description ?? task.name,
    statements: files.below('statement').flatMap((path) => {
      const [whole, language = 'it'] = /^statement\/statement(?:[._-]([a-z]{2}))?\.md$/.exec(path) ?? [];
      return whole ? { path, language } : [];
    }),
    attachments: files
      .below('statement')
      .filter((path) => posix.dirname(path) === 'statement' && !/\.(md|png|jpe?g|svg)$/.test(path)),
    // Terry does not validate an example, which mostly has fewer cases than its validator asks for.
    samples: files
      .below('statement')
      .flatMap((path) => {
        const answer = path.replace(/input(_example\.txt)$/, 'output$1');
        return answer === path || !files.has(answer)
          ? []
          : { name: 'example', input: { path }, answer, validatorArguments: [...validatorArguments, UNCHECKED] };
      })
      .slice(0, 1),
    subtasks: [
      {
        name: '',
        aggregation: 'sum',
        points: task.max_score,
        tests: [{ name: 'input', input: { seed: '1', arguments: ['0'] }, validatorArguments }],
      },
    ],
    checker: { source: (solution && (await withSolution(files, checker, solution))) || checker, protocol: 'terry' },
    wrongSolvers: [],
    validators: [manager('validator') ?? []].flat(),
    seededGenerator: manager('generator') ?? 'managers/generator',
  };
};
