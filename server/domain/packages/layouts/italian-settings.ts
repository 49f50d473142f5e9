// The Italian layout's settings. CMS reads task.yaml, and task-maker writes that from task.yaml.orig.
import { z } from 'zod';
import { harmless } from '../not-understood.ts';
import type { PackageFiles } from '../package-files.ts';
import { amount, oneOf, parseSettings, points, word, yesOrNo } from '../settings-file.ts';

const MAX_INPUTS = 20_000;

const members = z.union([z.int().nonnegative(), z.string().max(200), z.array(word)]);

const subtask = z.union([
  z.tuple([points, members, amount.optional()]),
  z.object({
    max_score: points,
    testcases: members,
    threshold: amount.optional(),
    ...harmless('always_show_testcases'),
  }),
]);

const taskYamlOrig = z.object({
  name: word.optional(),
  nome_breve: word.optional(),
  title: word.optional(),
  nome: word.optional(),
  output_only: yesOrNo.default(false),
  infile: word.default(''),
  outfile: word.default(''),
  score_type: oneOf('sum', 'min', 'groupmin', 'groupmul', 'groupthreshold').optional(),
  ...harmless('version', 'primary_language', 'difficulty', 'diff', 'syllabuslevel', 'viz_testcases'),
  // These keys are about running contestants' programs.
  ...harmless(
    'time_limit',
    'timeout',
    'memory_limit',
    'memlimit',
    'num_processes',
    'user_io',
    'interactive_concurrent',
  ),
  ...harmless(
    'controller_time_limit',
    'controller_wall_time_limit',
    'controller_memory_limit',
    'controller_process_limit',
  ),
  ...harmless('output_only_testcases', 'output_optional_testcases', 'max_user_test_number', 'min_user_test_interval'),
  // The contest's settings take the place of these keys.
  ...harmless('score_mode', 'score_precision', 'public_testcases', 'risultati', 'feedback_level'),
  ...harmless('max_submission_number', 'min_submission_interval', 'token_mode', 'token_initial', 'token_total'),
  ...harmless('token_max', 'token_max_number', 'token_min_interval', 'token_gen_initial', 'token_gen_number'),
  ...harmless('token_gen_interval', 'token_gen_time', 'token_gen_max'),
});

const taskYaml = taskYamlOrig.extend({
  infile: word.default('input.txt'),
  outfile: word.default('output.txt'),
  n_input: z.coerce.number().int().min(0).max(MAX_INPUTS).optional(),
  total_value: points.default(100),
  score_type_parameters: z
    .union(
      [points, z.array(subtask).max(1000)],
      'Write the points of each test, or a list of subtasks such as [[40, 2], [60, 3]].',
    )
    .optional(),
});

export type Task = z.output<typeof taskYaml> & { path: 'task.yaml' | 'task.yaml.orig' };

/** CMS takes the scoring from task.yaml only if all three are there. */
export const statesScoring = (task: Task): boolean =>
  [task.score_type, task.score_type_parameters, task.n_input].every((value) => value !== undefined);

/** A task.yaml that task-maker has built holds the outcome of gen/cases.gen too, so it comes first. */
export async function readTask(files: PackageFiles): Promise<Task> {
  if (files.has('task.yaml')) {
    const path = 'task.yaml';
    const task: Task = { ...(await parseSettings(taskYaml, files, path, await files.text(path))), path };
    if (statesScoring(task) || !files.has('task.yaml.orig')) return task;
  }
  const path = 'task.yaml.orig';
  const given = await parseSettings(taskYamlOrig, files, path, await files.text(path));
  return { ...given, path, total_value: 100, score_mode: 'max_subtask', public_testcases: 'all' };
}
