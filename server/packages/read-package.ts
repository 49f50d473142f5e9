import { createReadStream } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { z } from 'zod';
import type { BlobRef, Blobs } from '../../worker/blobs/blobs.ts';
import { languageOfFile } from '../../worker/programs/languages.ts';
import type { Program } from '../../worker/programs/program.ts';
import { defaultTestSettings, emptyRules, type ProblemContent, type TestCaseContent } from '../problems/model.ts';
import { invalid } from '../refusal.ts';
import { linejudgeSettings, parseSettings } from './settings-file.ts';

const STATEMENT = 'statement/problem.en.md';

/** Reads a 2025-09 package with a linejudge.yaml from a folder, putting its files into `blobs`. */
export async function readPackageFolder(folder: string, blobs: Blobs): Promise<ProblemContent> {
  const text = (path: string): Promise<string> =>
    readFile(join(folder, path), 'utf8').catch(() => {
      throw invalid(`${folder} has no ${path}. Give the folder of a problem package.`);
    });
  const { name, ...metadata } = parseSettings(
    z.looseObject({ name: z.string() }),
    'problem.yaml',
    await text('problem.yaml'),
  );
  const settings = parseSettings(linejudgeSettings, 'linejudge.yaml', await text('linejudge.yaml'));

  const files = new Map<string, BlobRef>();
  for (const path of (await readdir(folder, { recursive: true })).sort()) {
    if (!(await stat(join(folder, path))).isFile()) continue;
    files.set(path.replaceAll(sep, '/'), await blobs.put(createReadStream(join(folder, path))));
  }
  const below = (prefix: string): [string, BlobRef][] => [...files].filter(([path]) => path.startsWith(`${prefix}/`));
  const program = (path: string): Program => {
    const [own, language] = [files.get(path), languageOfFile(path)];
    if (!own || !language) throw invalid(`${path} is not a program in the package.`);
    const shared = below('lib').map(([file, { hash }]) => [file, hash]);
    return { path, language, files: { [path]: own.hash, ...Object.fromEntries(shared) } };
  };

  const testCases = (['sample', 'secret'] as const).flatMap((kind): TestCaseContent[] => {
    const stored = below(`data/${kind}`).flatMap(([path]) =>
      path.endsWith('.in') ? [posix.basename(path, '.in')] : [],
    );
    const recipes = kind === 'secret' ? settings.recipes : {};
    return [...new Set([...stored, ...Object.keys(recipes)])].map((name) => {
      const recipe = recipes[name];
      return {
        name,
        kind,
        input: files.get(`data/${kind}/${name}.in`) ?? null,
        suppliedAnswer: files.get(`data/${kind}/${name}.ans`) ?? null,
        recipe: recipe
          ? { seed: recipe.seed, arguments: recipe.args, personalArguments: recipe.personal_args ?? null }
          : null,
        settings: defaultTestSettings,
      };
    });
  });

  const figures = below('statement').filter(([path]) => path !== STATEMENT);
  return {
    title: name,
    example: settings.example,
    origin: { metadata, notes: [] },
    statement: {
      format: 'markdown',
      text: await text(STATEMENT),
      files: Object.fromEntries(figures.map(([path, blob]) => [posix.basename(path), blob])),
      attachments: {},
    },
    rules: {
      ...emptyRules,
      comparison: settings.comparison,
      solver: settings.reference_solver ? program(settings.reference_solver) : null,
      generator: settings.generator ? program(settings.generator) : null,
      validators: below('input_validators').map(([path]) => program(path)),
      trialSolvers: below('submissions')
        .filter(([path]) => path !== settings.reference_solver)
        .map(([path]) => ({ program: program(path), expected: path.includes('/accepted/') ? 'accepted' : 'rejected' })),
    },
    testCases,
  };
}
