import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import { type Asker, runParser } from '../../base/parsing/run-parser.ts';
import { notFound, Refusal, tooLarge } from '../../base/refusal.ts';
import { answerFor } from './answers.ts';
import { isWrittenRightToLeft, withDirection } from './direction.ts';
import { type Excerpt, excerptOf, excerptOfText } from './excerpt.ts';
import { type Statement, shownSampleOf, type Translation } from './model.ts';
import { type Problem, statementOf } from './problems.ts';
import { type Rendered, type RenderTask, statementParser } from './render-statement.ts';
import { revisionById } from './revisions.ts';

export const SAMPLE_BYTES = 4096;
const SAMPLES_SHOWN = 10;
const MAX_CACHED_CHARACTERS = 10_000_000;

export interface ShownStatement extends Rendered {
  statement: Statement;
  /** The statement's languages, each with its name in that language. */
  languages: { code: string; name: string }[];
  samples: { name: string; input: Excerpt | null; answer: Excerpt | null }[];
}

/** `base` is the problem's address, below which its files are served. */
export async function shownStatement(
  app: App,
  problem: Problem,
  base: string,
  language: string,
): Promise<ShownStatement> {
  const { translations = [], ...main } = statementOf(app, problem);
  const statement = { language: 'en', ...main, ...translations.find((one) => one.language === language) };
  const languages = [main.language ?? 'en', ...translations.map((one) => one.language)].map((code) => {
    const [plain = code] = code.split(/[-_]/);
    return {
      code,
      name: plain === code ? (new Intl.DisplayNames([plain], { type: 'language' }).of(plain) ?? code) : code,
    };
  });
  const { rules, testSet } = revisionById(app, problem.revisionId);
  const shown = testSet.filter(({ kind }) => kind === 'sample').slice(0, SAMPLES_SHOWN);
  const samples = await Promise.all(
    shown.map(async (sample) => {
      const own = shownSampleOf(statement, sample);
      const excerpt = async (text: string | undefined, file: BlobRef | null): Promise<Excerpt | null> =>
        text === undefined ? file && excerptOf(app, file, SAMPLE_BYTES) : excerptOfText(text, SAMPLE_BYTES);
      return {
        name: sample.name,
        input: await excerpt(own?.input, sample.input),
        answer: await excerpt(own?.answer, answerFor(app, rules, sample, sample.input.hash)),
      };
    }),
  );
  const rendered = await render(app, statement, base, askerFor(app, problem));
  // A statement that names no language counts as English, so only its words can tell that it runs right to left.
  const direction = isWrittenRightToLeft(statement.language ?? '') ? 'rtl' : (rendered.direction ?? 'ltr');
  return { statement, languages, samples, ...rendered, direction };
}

/** A stored statement is rendered once for all of its readers, in the turn of the problem's owner. */
export function askerFor({ db }: App, { slug, ownerId }: Problem): Asker {
  const [owner = 'the judge'] = db.column<string>('SELECT username FROM users WHERE id = ?', ownerId);
  return { group: owner, member: `problem ${slug}`, client: null };
}

function renderApart(app: App, task: RenderTask, asker: Asker): Promise<Rendered> {
  return runParser(app, statementParser, task, { lane: 'statements', asker }).catch((error: unknown) => {
    if (error instanceof Refusal && error.code === 'too-large')
      return { html: null, fault: error.message, missingFigures: [] };
    throw error;
  });
}

/** Cached by a digest of the task, so that a new revision or another reader's language needs no new rendering. */
const renderedTexts = new LRUCache<string, Rendered, () => Promise<Rendered>>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: ({ html }) => 1 + (html?.length ?? 0),
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context }) => context(),
});

export const fileAddress = (base: string, name: string): string => `${base}/files/${encodeURIComponent(name)}`;

export const addressesOf = (files: Statement['files'], base: string): [name: string, address: string][] =>
  Object.keys(files).map((name) => [name, fileAddress(base, name)]);

const render = (app: App, statement: Statement, base: string, asker: Asker): Promise<Rendered> =>
  renderWith(app, statement, new Map(addressesOf(statement.files, base)), asker);

/** `addresses` has the files that the text may name. */
export async function renderWith(
  app: App,
  { format, text }: Omit<Translation, 'language'>,
  addresses: Map<string, string>,
  asker: Asker,
): Promise<Rendered> {
  if (format === 'pdf') return { html: null, fault: null, missingFigures: [] };
  const key = hash('sha256', JSON.stringify([format, text, [...addresses]]));
  const renderNow = (): Promise<Rendered> => renderApart(app, { format, text, addresses }, asker);
  // Work that ends with one client cannot be shared with others while it is under way.
  const rendered = asker.client
    ? (renderedTexts.get(key) ?? (await renderNow()))
    : await renderedTexts.forceFetch(key, { context: renderNow });
  // A fault is not cached, as rendering may have been slow only because the machine was busy.
  if (rendered.fault) renderedTexts.delete(key);
  else if (!renderedTexts.has(key)) renderedTexts.set(key, rendered);
  return rendered;
}

/** Returns null if the text cannot be shown as HTML. Refuses a text that is past a limit. */
export async function renderText(app: App, asker: Asker, statement: Statement, base: string): Promise<string | null> {
  const { html, direction, fault } = await render(app, statement, base, asker);
  if (fault) throw tooLarge(fault).at('statement');
  return html && withDirection(html, direction);
}

export function statementFile(app: App, problem: Problem, name: string): BlobRef {
  const { files, attachments } = statementOf(app, problem);
  return new Map(Object.entries({ ...attachments, ...files })).get(name) ?? notFound('file');
}
