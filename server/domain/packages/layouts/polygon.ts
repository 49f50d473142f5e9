// Polygon's full and standard packages.
import { someOf } from '../../../../common/verify/some-of.ts';
import { runsContestants } from '../entries.ts';
import type { Reader } from './description.ts';
import { languageCalled } from './language-names.ts';
import { readTests } from './polygon-tests.ts';
import { readProblemXml } from './polygon-xml.ts';

/** Finding a language by its name is slow. */
const MAX_NAMES = 20;

export const readPolygon: Reader = async (files) => {
  files.refuseBrokenLinks(/^(tests|files)\b/);
  const { names, statements, judging, assets, files: listed } = await readProblemXml(files);
  if (assets.interactor !== undefined) throw runsContestants('problem.xml', 'interactive');
  const { samples, subtasks } = readTests(files, judging.testset);
  const tagged = (pattern: RegExp): string[] =>
    assets.solutions.solution.flatMap(({ tag = '', source }) => (pattern.test(tag) ? source.path : []));
  const checker = assets.checker?.source.path ?? '';
  const givesPercent = judging['treat-points-from-checker-as-percent'];
  if (files.has(checker) && /\bquitp\b/.test(await files.startOf(checker))) {
    if (!givesPercent)
      files.doubt(
        `${checker} gives points by quitp, which has no scale. They are taken as the test's points, or in a complete group as the group's.`,
      );
    else if (subtasks.some(({ aggregation, points }) => aggregation === 'pass-fail' && points > 0))
      files.doubt(
        `${checker} gives a percentage by quitp. Here a complete group earns nothing unless all of its tests get 100.`,
      );
  }
  const graders = listed.resources.file.flatMap((file) => (file['for-types'] ? file.path : []));
  if (graders.length > 0)
    files.doubt(
      `problem.xml: solutions are built with ${someOf(graders)}. Here they are not, and contestants get only inputs.`,
    );
  const present = statements.statement.filter(({ path }) => files.has(path));
  // Polygon's own HTML is preferred, as only Polygon knows all of its macros.
  const rendered = new Set(present.flatMap(({ language, path }) => (path.endsWith('.html') ? language : [])));
  const { 'input-file': input, 'output-file': output } = judging;
  return {
    title: (names.name.find(({ language }) => language === 'english') ?? names.name[0])?.value ?? '',
    titles: Object.fromEntries(
      names.name.slice(0, MAX_NAMES).map(({ language, value }) => [languageCalled(language) ?? '', value]),
    ),
    statements: present
      .filter(({ language, path }) => !(path.endsWith('.tex') && rendered.has(language)))
      .map(({ language, path }) => ({ path, language: languageCalled(language) ?? 'und' })),
    attachments: [],
    samples,
    subtasks,
    checker: assets.checker ? { source: checker, protocol: givesPercent ? 'testlib-percent' : 'testlib' } : null,
    solver: tagged(/^main$/)[0],
    wrongSolvers: tagged(/^(rejected|wrong-answer)$/),
    validators: assets.validators.validator.map(({ source }) => source.path),
    ...(input + output && { solverFiles: { input, output } }),
  };
};
