import type { Request } from 'express';
import { LRUCache } from 'lru-cache';
import type { Language } from '../../../common/words/language.ts';
import { say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { isWrittenRightToLeft } from '../../domain/problems/direction.ts';
import { versionIn } from '../../domain/problems/explanations.ts';
import type { Explanation, Translation } from '../../domain/problems/model.ts';
import { type Problem, statementOf } from '../../domain/problems/problems.ts';
import { addressesOf, askerFor, fileAddress, renderWith } from '../../domain/problems/shown-statement.ts';
import { languageOf, readersChoice } from './languages.ts';
import type { AnyCall } from './route.ts';
import type { Body } from './statement-view.ts';
import { fill } from './templates.ts';

const MAX_CACHED_BYTES = 20_000_000;

/** A hint or an editorial, and where its files are served: below `base/path`, with `base` the problem's address. */
export interface PlacedExplanation {
  problem: Problem;
  explanation: Explanation;
  base: string;
  path: 'editorial' | `hints/${number}`;
}

export const versionFor = (request: Request, explanation: Explanation): Translation =>
  versionIn(explanation, (codes) => readersChoice(request, codes));

async function bodyOf(app: App, placed: PlacedExplanation, version: Translation): Promise<Body> {
  const { problem, explanation, base, path } = placed;
  const { language, format, text } = version;
  const home = `${base}/${path}`;
  if (format === 'pdf') return { kind: 'pdf', address: fileAddress(home, text), link: say('Open the editorial (PDF)') };
  // The text may also show the statement's figures.
  const addresses = [...addressesOf(statementOf(app, problem).files, base), ...addressesOf(explanation.files, home)];
  const { html, direction = 'ltr' } = await renderWith(app, version, new Map(addresses), askerFor(app, problem));
  if (html === null)
    return { kind: 'source', why: say('This cannot be shown as a page, so here is its source.'), fault: null, text };
  return {
    kind: 'html',
    // The statement on the same page may have footnotes too.
    html: html.replace(/ (id="|href="#)(fn(?:ref)?\d)(?=[^<>]*>)/g, ` $1${path.replace('/', '-')}-$2`),
    lang: language.replace('_', '-'),
    direction: isWrittenRightToLeft(language) ? 'rtl' : direction,
  };
}

export const drawExplanation = async (
  app: App,
  placed: PlacedExplanation,
  version: Translation,
  language: Language,
): Promise<string> => fill('partials/text-body', { body: await bodyOf(app, placed, version) }, { language });

const cacheOf = perApp(
  () =>
    new LRUCache<string, Buffer, () => Promise<string>>({
      maxSize: MAX_CACHED_BYTES,
      sizeCalculation: ({ length }) => length + 1,
      ignoreFetchAbort: true,
      fetchMethod: async (_key, _stale, { context }) => Buffer.from(await context()),
    }),
);

/** By default in the reader's language. The caller must have checked that they may read it. */
export function explanationHtml(
  { app, request }: AnyCall,
  placed: PlacedExplanation,
  version = versionFor(request, placed.explanation),
): Promise<Buffer> {
  const { problem, base, path } = placed;
  const language = languageOf(request);
  const key = `${base}/${path} ${version.language} ${language.code} ${problem.id} ${problem.statementVersion}`;
  return cacheOf(app).forceFetch(key, { context: () => drawExplanation(app, placed, version, language) });
}
