// A puzzle in a package: linejudge.yaml has its answers, and data/ is only for other judges.

import { isAcceptedGuess } from '../../../common/compare/guess.ts';
import { exactPoints, POINT } from '../../../common/verdict.ts';
import { invalid } from '../../base/refusal.ts';
import type { ZipEntries } from '../../base/uploads/archives.ts';
import { emptyRules, type ProblemContent } from '../problems/model.ts';
import { isPuzzleTestCase, PUZZLE_TEST, puzzleTestCase } from '../problems/puzzles.ts';
import type { WrittenSettings } from './linejudge-settings.ts';
import type { OpenPackage } from './open-package.ts';
import { scaled } from './scores.ts';

const PLACE = `secret/${PUZZLE_TEST}`;
const INPUT = `data/${PLACE}.in`;
const ANSWER = `data/${PLACE}.ans`;
const JUDGING_FOLDERS = /^(data|submissions|generators|(input|output)_\w+)\//;

const notInAPuzzle = (what: string): Error =>
  invalid(`A puzzle has only a statement and its accepted answers. Remove ${what}, or "puzzle" in linejudge.yaml.`);

function refuseOthers({ files, settings }: OpenPackage): void {
  const stray = files.paths.find((path) => JUDGING_FOLDERS.test(path) && path !== INPUT && path !== ANSWER);
  if (stray) throw notInAPuzzle(stray);
  const { reference_solver, generator, visualiser, objective, checkers, comparison, recipes, groups } = settings;
  const others = { reference_solver, generator, visualiser, objective, checkers, comparison, recipes, groups };
  const [key] = Object.entries(others).find(([, value]) => Object.keys(value ?? {}).length > 0) ?? [];
  if (key) throw notInAPuzzle(`"${key}"`);
}

export async function readPuzzle(
  open: OpenPackage,
  answers: string[],
): Promise<Pick<ProblemContent, 'rules' | 'testCases'>> {
  const { files, settings } = open;
  refuseOthers(open);
  if (files.has(INPUT) && (await files.text(INPUT)).trim()) throw notInAPuzzle(INPUT);
  if (files.has(ANSWER) && !isAcceptedGuess(answers, await files.text(ANSWER)))
    throw invalid(`${ANSWER} is not among the puzzle's answers in linejudge.yaml. Add it there, or remove the file.`);

  const { [PLACE]: { points = 1, ...own } = {}, ...otherTests } = settings.test_cases;
  const bare = puzzleTestCase(await files.takeText(INPUT, ''));
  const testCase = { ...bare, settings: { ...bare.settings, maxScore: scaled(points) } };
  if (Object.keys({ ...own, ...otherTests }).length > 0 || !isPuzzleTestCase(testCase))
    throw notInAPuzzle(`all of "test_cases" but a number of points for ${PLACE}`);
  return { rules: { ...emptyRules, puzzle: { answers } }, testCases: [testCase] };
}

/** Adds data/ to `entries`, with the first answer alone, and returns the settings for linejudge.yaml. */
export function exportPuzzle(answers: string[], { testCases }: ProblemContent, entries: ZipEntries): WrittenSettings {
  entries.set(INPUT, '');
  entries.set(ANSWER, `${answers[0]}\n`);
  const maxScore = testCases[0]?.settings.maxScore ?? POINT;
  return { puzzle: { answers }, test_cases: maxScore === POINT ? {} : { [PLACE]: { points: exactPoints(maxScore) } } };
}
