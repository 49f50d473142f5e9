// A tcframe problem as TOKI publishes it: spec.cpp, which is not run, config.json, and its test cases in a zip.

import { posix } from 'node:path';
import { z } from 'zod';
import { groupedBy } from '../../../../common/grouped-by.ts';
import { invalid } from '../../../base/refusal.ts';
import { runsContestants } from '../entries.ts';
import { harmless } from '../not-understood.ts';
import type { PackageFiles } from '../package-files.ts';
import { parseSettings, points, word, yesOrNo } from '../settings-file.ts';
import type { DescribedTest, Reader } from './description.ts';
import { sourceNamed } from './gather-program.ts';

export const TCFRAME_ZIP = 'generated/testcases.zip';

const configJson = z.object({
  title_en: word.optional(),
  title_id: word.optional(),
  points: z.array(points),
  /** For each group of test cases, whether it is in each subtask. */
  test_groups: z.array(z.array(yesOrNo)),
  interactive: yesOrNo.default(false),
  ...harmless('memory_limit_mb', 'time_limit_ms', 'sample_cases', 'solutions'),
});

/** tcframe names them SLUG_sample_N and SLUG_GROUP_N. Where a group has one, output-only problems leave the N out. */
function testsIn(files: PackageFiles): { samples: DescribedTest[]; groups: Map<number, DescribedTest[]> } {
  const inputs = [...files.below(TCFRAME_ZIP), ...files.below('tc')].filter((path) => path.endsWith('.in'));
  if (inputs.length === 0)
    throw invalid(`The package has no test cases in ${TCFRAME_ZIP} or tc/. Generate them with tcframe, and add them.`);
  const tests = inputs.map((path) => ({
    name: posix.basename(path, '.in'),
    input: { path },
    answer: path.replace(/in$/, 'out'),
  }));
  const samples = tests.filter(({ name }) => /_sample_\d+$/.test(name));
  const secret = tests.filter((test) => !samples.includes(test));
  const slug = samples[0]?.name.replace(/_sample_\d+$/, '');
  const groupOf = ({ name }: DescribedTest): number =>
    Number(
      (slug && name.startsWith(slug) ? /^_(\d+)/.exec(name.slice(slug.length)) : /_(\d+)(?:_\d+)?$/.exec(name))?.[1],
    );
  return { samples, groups: groupedBy(secret, groupOf) };
}

export const readTcframe: Reader = async (files) => {
  const config = await parseSettings(configJson, files, 'config.json', await files.text('config.json'));
  if (config.interactive) throw runsContestants('config.json', 'interactive');
  const { samples, groups } = testsIn(files);
  const [, stray] = [...groups].find(([group]) => !config.test_groups[group - 1]) ?? [];
  if (stray)
    throw invalid(`${stray[0]?.name}.in is in none of the test_groups of config.json. Rename it, or add its group.`);
  const scorer = sourceNamed(files, 'scorer');
  const folder = files.paths.some((path) => path.startsWith('generated/description-')) ? 'generated/' : '';
  files.passOver(
    files.paths.filter((path) => /^(spec\.cpp|description-|samples\/|render\/|generated\/[^/]+\.zip$)/.test(path)),
  );
  return {
    title: config.title_en ?? config.title_id ?? '',
    titles: { ...(config.title_en && { en: config.title_en }), ...(config.title_id && { id: config.title_id }) },
    statements: files.paths.flatMap((path) => {
      const language = /^description-([a-z]{2})\.html$/.exec(path.slice(folder.length))?.[1];
      return language && path.startsWith(folder) ? { path, language } : [];
    }),
    // Formulas stand between single dollars. A link to a zip of the inputs has a button in its place.
    rewriteStatement: (html) =>
      html.replace(/(?<![\\$])\$(?!\$)/g, () => '$$$').replace(/href="render\/inputs\.zip"/g, 'href="#outputs"'),
    attachments: [],
    samples,
    subtasks: config.points.map((worth, index) => ({
      name: `subtask${index + 1}`,
      aggregation: 'min',
      points: worth,
      tests: config.test_groups.flatMap((subtasks, group) => (subtasks[index] ? (groups.get(group + 1) ?? []) : [])),
    })),
    checker: scorer ? { source: scorer, protocol: 'tcframe' } : null,
    solver: sourceNamed(files, 'solution'),
    wrongSolvers: [],
    validators: [],
  };
};
