import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { LANGUAGES } from '../../../common/programs/languages.ts';
import type { Program } from '../../../common/programs/program.ts';
import { isOpenEnded } from '../../../common/values.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import { criteriaFor, type ProblemContent } from '../problems/model.ts';
import { wrapperOf } from './checker-wrapper.ts';
import { NO_SOLVER, type WrittenSettings } from './linejudge-settings.ts';
import { isAt, isTestlib, usualCompanions } from './program-layout.ts';

/** Adds the programs' files to `entries`, and returns what linejudge.yaml must say about them. */
export function exportPrograms({ rules, testCases }: ProblemContent, entries: ZipEntries): WrittenSettings {
  const hashes = new Map<string, string>();
  const placed: Program[] = [];
  const place = (program: Program): string => {
    const clashes = ({ files }: Program): boolean =>
      Object.entries(files).some(([path, hash]) => (hashes.get(path) ?? hash) !== hash);
    const fitting = clashes(program) ? movedAside(program, placed.length) : program;
    for (const [path, hash] of Object.entries(fitting.files)) hashes.set(path, hash);
    placed.push(fitting);
    return fitting.path;
  };

  // The comparison names a measure by its own path, so it is placed before anything could take that.
  for (const { program, protocol } of rules.checkers) if (protocol === 'measure') place(program);
  const solver = rules.solver ? place(rules.solver) : NO_SOLVER;
  const generator = rules.generator ? place(rules.generator) : undefined;
  const visualiser = rules.visualiser ? place(rules.visualiser) : undefined;
  const checkers = rules.checkers.flatMap((checker) => {
    const { program, protocol } = checker;
    if (protocol === 'measure') return [];
    const isWrapped = protocol !== 'icpc' && rules.checkers.length === 1;
    const path = place(isWrapped ? belowItsFolder(program) : program);
    const givesValues = testCases.some(({ settings }) => isOpenEnded(criteriaFor(rules, settings)));
    if (isWrapped)
      for (const file of wrapperOf({ ...checker, program: placed.at(-1) as Program }, givesValues))
        entries.set(...file);
    return [[path, protocol] as const];
  });
  for (const program of [...rules.validators, ...rules.trialSolvers.map((trial) => trial.program)]) place(program);
  // A program records no sizes, and the archive takes each from its file.
  for (const [path, hash] of hashes) entries.set(path, { hash, size: 0 });

  const paths = [...hashes.keys()].sort();
  const companions = placed.flatMap(({ path, language, files }) => {
    const actual = Object.keys(files)
      .filter((file) => !isAt(file, path))
      .sort();
    // Whether testlib.h goes along unasked depends on a program's text, which is not at hand.
    const isUsual = isDeepStrictEqual(actual, usualCompanions(path, language, paths)) && !actual.some(isTestlib);
    return isUsual ? [] : [[path, actual] as const];
  });
  return {
    reference_solver: solver,
    generator,
    visualiser,
    objective: rules.objective ?? undefined,
    checkers: Object.fromEntries(checkers),
    zero_is_valid: rules.checkers[0]?.isZeroValid,
    companions: Object.fromEntries(companions),
  };
}

/** Moves a program into a folder of its own, so that a wrapper can lie beside it. */
function belowItsFolder(program: Program): Program {
  if (program.path.startsWith('output_validator/')) return program;
  const moved = (path: string): string => `output_validator/checker/${path}`;
  const files = Object.entries(program.files).map(([path, hash]) => [moved(path), hash]);
  return { ...program, path: moved(program.path), files: Object.fromEntries(files) };
}

/** Moves a program that needs a path that is taken, as when an upload has an imported solver's name. */
function movedAside(program: Program, number: number): Program {
  const { dir, base, name } = posix.parse(program.path);
  // A bundled program must stay as deep as it is, to find lib/. Others need their name, or their headers beside them.
  const keepsDepth = LANGUAGES[program.language].compile === 'bundle' || !Object.hasOwn(program.files, program.path);
  const [from, to] = keepsDepth ? [program.path, `${dir}/${number}-${base}`] : [dir, `${dir}/${number}-${name}`];
  const files = Object.entries(program.files).map(([path, hash]) => [
    isAt(path, from) ? to + path.slice(from.length) : path,
    hash,
  ]);
  return { ...program, path: to, files: Object.fromEntries(files) };
}
