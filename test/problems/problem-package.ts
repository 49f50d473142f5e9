import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll } from 'vitest';
import { parse } from 'yaml';

const VALIDATOR = 'input_validators/validate.ts';

export type ProblemPackage = ReturnType<typeof useProblemPackage>;

export function readFixture(path: string) {
  return readFileSync(join(import.meta.dirname, 'fixtures', path), 'utf8');
}

/** A shipped problem whose programs are bundled as the judge bundles them, and run as child processes. */
export function useProblemPackage(name: string) {
  const root = join(import.meta.dirname, '../../problems', name);
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  const list = (folder: string) => readdirSync(join(root, folder)).map((file) => `${folder}/${file}`);
  const settings = parse(read('linejudge.yaml'));
  const acceptedSolvers = list('submissions/accepted');
  const wrongSolvers = list('submissions/wrong_answer');
  let bundles = '';

  beforeAll(async () => {
    bundles = mkdtempSync(join(tmpdir(), `linejudge-${name}-`));
    await build({
      absWorkingDir: root,
      entryPoints: [...acceptedSolvers, ...wrongSolvers, VALIDATOR, settings.generator],
      outdir: bundles,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
    });
  });
  afterAll(() => rmSync(bundles, { recursive: true, force: true }));

  function run(program: string, args: string[], input?: string) {
    const bundle = join(bundles, program.replace(/\.ts$/, '.mjs'));
    const options = { input, encoding: 'utf8', maxBuffer: 2 ** 24, timeout: 30_000 } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [bundle, ...args], options);
    return { status, stdout, stderr };
  }

  function outputOf(program: string, args: string[], input?: string) {
    const { status, stdout, stderr } = run(program, args, input);
    if (status !== 0) throw new Error(`${program} exited with ${status}: ${stderr}`);
    return stdout;
  }

  return {
    name,
    settings,
    acceptedSolvers,
    wrongSolvers,
    read,
    list,
    solve: (input: string, solver: string = settings.reference_solver) => outputOf(solver, [], input),
    generate: (seed: string, args: string[]) => outputOf(settings.generator, [seed, ...args]),
    validate: (input: string) => run(VALIDATOR, [], input),
  };
}
