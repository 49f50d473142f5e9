import { Composer, type CST, type Document, isScalar, Lexer, LineCounter, type Node, Parser, visit } from 'yaml';
import { z } from 'zod';
import { pace } from '../../../common/text/pace.ts';
import { invalid } from '../../base/refusal.ts';
import { droppedKeys, type NotUnderstood } from './not-understood.ts';
import { expandAliases } from './yaml-aliases.ts';

const MAX_FAULTS_NAMED = 10;
const DEEPEST_SETTING = 100;
const TOO_DEEP = 'the settings are nested too deeply';
const COMMA_RULE = 'Between braces a comma ends a setting, so write 2.5 for 2,5 and put text with a comma in quotes';

export const word = z.union([z.string(), z.number(), z.boolean()], 'Write a word or a line of text.').transform(String);

/** A list, or one line that is split at spaces. */
export const words = z.union(
  [z.array(word), word.transform((line) => line.split(/\s+/).filter(Boolean))],
  'Write a list of words, such as [one, two].',
);

export function oneOf<const Choice extends string>(...choices: Choice[]): z.ZodType<Choice, Choice> {
  const choice = z.enum(choices, `Write one of ${choices.join(', ')}.`);
  return z.preprocess((given: Choice) => String(given).toLowerCase(), choice);
}

export const yesOrNo = z.union([z.boolean(), z.stringbool()], 'Write true or false.');

const AMOUNT = 'Write a number that is zero or more, such as 25, 0.5 or 1e-6.';

const asNumber = (given: unknown): unknown => (typeof given === 'string' && given.trim() ? Number(given) : given);

export const amount = z.preprocess(asNumber, z.number(AMOUNT).nonnegative(AMOUNT));

export const anyNumber = z.preprocess(asNumber, z.number('Write a number, such as 25, -0.5 or 1e-6.'));

export const points = amount.refine((given) => given <= 1e9, 'A score is limited to 1000000000 points.');

export const pointsOrUnbounded = z.union([z.literal('unbounded'), points], 'Write a number of points, or unbounded.');

/** Where settings come from: a package being imported, or a folder that is only glanced at. */
export interface SettingsSource {
  has(path: string): boolean;
  text(path: string): Promise<string>;
  notUnderstood: NotUnderstood;
}

export async function parseSettings<Schema extends z.ZodType>(
  schema: Schema,
  source: Pick<SettingsSource, 'notUnderstood'>,
  path: string,
  text: string,
): Promise<z.output<Schema>> {
  const value = await parseYaml(text).catch((error: unknown) => {
    throw invalid(`${path} is not valid YAML: ${(error as Error).message}. Correct it, and try again.`);
  });
  if (typeof value !== 'object' || Array.isArray(value)) {
    throw invalid(`${path} holds no settings. Write each on a line of its own, as "key: value".`);
  }
  return checkedSettings(schema, source, path, value);
}

export async function readJson<Schema extends z.ZodType>(
  schema: Schema,
  source: SettingsSource,
  path: string,
): Promise<z.output<Schema>> {
  const text = await source.text(path);
  try {
    return checkedSettings(schema, source, path, JSON.parse(text));
  } catch (error) {
    throw error instanceof SyntaxError
      ? invalid(`${path} is not valid JSON: ${error.message}. Correct it, and try again.`)
      : error;
  }
}

/** Every settings file passes through here, so no reader can drop a key unasked. */
export function checkedSettings<Schema extends z.ZodType>(
  schema: Schema,
  source: Pick<SettingsSource, 'notUnderstood'>,
  path: string,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) {
    for (const key of droppedKeys(value, result.data)) source.notUnderstood.add(path, key);
    return result.data;
  }
  const faults = result.error.issues.map((issue) => [path, ...issue.path, issue.message].join(': '));
  throw invalid(faults.slice(0, MAX_FAULTS_NAMED).join('\n'));
}

/** Text copied from a web page has no-break spaces where YAML needs real ones: in indents and after keys. */
function withPlainSpacing(text: string): string {
  return text
    .replace(/\r+\n?/g, '\n')
    .replace(/^[ \u00a0-]*(?:\w[\w./-]*:[ \u00a0]*)?/gm, (start) => start.replaceAll('\u00a0', ' '));
}

/** The library's stages are driven one token at a time, as a long file takes it seconds. */
async function parseYaml(text: string): Promise<unknown> {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  const fail = (message: string, offset = 0): never => {
    throw new Error(`line ${lines.linePos(offset).line}: ${message}`);
  };
  for (const lexeme of new Lexer().lex(withPlainSpacing(text))) {
    await pace();
    tokens.push(...parser.next(lexeme));
    // A file of nothing but brackets would otherwise fill the memory before its depth is checked.
    if (parser.stack.length > 2 * DEEPEST_SETTING) fail(TOO_DEEP, parser.offset);
  }
  // The library's own search for repeated keys takes quadratic time.
  const composer = new Composer({ uniqueKeys: false, merge: true, logLevel: 'error' });
  const documents = [...composer.compose([...tokens, ...parser.end()])];
  const [document, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
  for (const { message, pos } of documents.flatMap(({ errors }) => errors)) fail(message, pos[0]);
  if (second) fail('a second document starts here', second.range[0]);
  if (!document) return {};
  await pace();
  tidy(document, fail);
  expandAliases(document, fail);
  await pace();
  return document.toJS();
}

function tidy(document: Document, fail: (message: string, offset?: number) => never): void {
  const refuseDeep = ({ range }: Node, above: readonly unknown[]): void => {
    if (above.length > DEEPEST_SETTING) fail(TOO_DEEP, range?.[0]);
  };
  visit(document, {
    Seq: (_, list, above) => refuseDeep(list, above),
    Map(_, map, above) {
      refuseDeep(map, above);
      const keys = new Set<unknown>();
      for (const { key, value } of map.items) {
        if (!isScalar(key)) continue;
        if (map.flow && value === null) fail(`${key.source} has no value. ${COMMA_RULE}`, key.range?.[0]);
        if (keys.has(key.source)) fail(`${key.source} is set twice`, key.range?.[0]);
        keys.add(key.source);
      }
      // A key with nothing after it is as good as absent.
      map.items = map.items.filter(({ value }) => value !== null && !(isScalar(value) && value.value === null));
    },
    // A seed of 007 or an argument of 1e9 must reach its program as it was written.
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' && String(scalar.value) !== scalar.source) scalar.value = scalar.source;
    },
  });
}
