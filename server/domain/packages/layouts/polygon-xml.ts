// Polygon's problem.xml. Attributes and child elements are keys alike.
import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';
import { invalid } from '../../../base/refusal.ts';
import { harmless } from '../not-understood.ts';
import type { PackageFiles } from '../package-files.ts';
import { checkedSettings, points } from '../settings-file.ts';

const LISTED = [
  'name',
  'statement',
  'testset',
  'test',
  'group',
  'dependency',
  'validator',
  'solution',
  'file',
  'property',
];
const parser = new XMLParser({
  ignoreAttributes: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  attributeNamePrefix: '',
  parseTagValue: false,
  htmlEntities: true,
  isArray: (name, _path, _isLeaf, isAttribute) => !isAttribute && LISTED.includes(name),
});

/** An element that is empty or absent has its defaults. */
const element = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> =>
  z.preprocess((given) => given || {}, schema);

const listOf = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> => z.array(element(item)).default([]);

const truth = z.stringbool('Write true or false.').default(false);

// A loose object is a place in which nothing can change a score.
const source = z.looseObject({ path: z.string() });
const program = z.looseObject({ source, tag: z.string().optional() });
const test = z.object({
  cmd: z.string().optional(),
  'from-file': z.string().optional(),
  sample: truth,
  points: points.optional(),
  group: z.string().default(''),
  ...harmless('method', 'description'),
});
const group = z.object({
  name: z.string(),
  points: points.optional(),
  'points-policy': z.string().default('each-test'),
  dependencies: element(z.object({ dependency: listOf(z.object({ group: z.string() })) })),
  ...harmless('feedback-policy'),
});
const testset = z.object({
  name: z.string(),
  'test-count': z.string().optional(),
  'input-path-pattern': z.string(),
  'answer-path-pattern': z.string().default(''),
  tests: element(z.object({ test: listOf(test) })),
  groups: element(z.object({ group: listOf(group) })),
  ...harmless('time-limit', 'memory-limit', 'output-path-pattern'),
});
const problem = z.object({
  names: element(z.looseObject({ name: listOf(z.looseObject({ language: z.string(), value: z.string() })) })),
  statements: element(z.looseObject({ statement: listOf(z.looseObject({ language: z.string(), path: z.string() })) })),
  judging: z.object({
    'input-file': z.string().default(''),
    'output-file': z.string().default(''),
    'run-count': z.string().default('1'),
    'treat-points-from-checker-as-percent': truth,
    testset: z.array(testset),
    ...harmless('cpu-name', 'cpu-speed'),
  }),
  files: element(
    z.looseObject({
      resources: element(
        z.looseObject({ file: listOf(z.looseObject({ path: z.string(), 'for-types': z.string().optional() })) }),
      ),
    }),
  ),
  assets: element(
    z.object({
      checker: z
        .object({ source, type: z.string().default('testlib'), ...harmless('name', 'binary', 'copy', 'testset') })
        .optional(),
      interactor: z.unknown().optional(),
      validators: element(z.looseObject({ validator: listOf(program) })),
      solutions: element(z.looseObject({ solution: listOf(program) })),
    }),
  ),
  properties: element(z.object({ property: listOf(z.looseObject({ name: z.string() })) })),
  ...harmless('short-name', 'revision', 'url', 'tutorials', 'stresses', 'tags', 'documents', 'materials'),
});

export type Testset = z.output<typeof testset>;

function parseXml(text: string): unknown {
  try {
    return parser.parse(text, true);
  } catch (error) {
    throw invalid(`problem.xml is not valid XML: ${(error as Error).message}. Download the package again.`);
  }
}

export async function readProblemXml(files: PackageFiles): Promise<z.output<typeof problem>> {
  const given = parseXml(await files.text('problem.xml'));
  const read = checkedSettings(z.object({ problem }), files, 'problem.xml', given).problem;
  const ask = (text: string): void => files.notUnderstood.add('problem.xml', text);
  const { judging, assets, properties } = read;
  if (judging['run-count'] !== '1') ask(`run-count=${judging['run-count']}`);
  if (assets.checker && assets.checker.type !== 'testlib') ask(`checker type=${assets.checker.type}`);
  for (const { name } of properties.property) if (name !== 'tests-wellformed') ask(`property name=${name}`);
  return read;
}
