import { LRUCache } from 'lru-cache';
import type { Language } from '../../../common/words/language.ts';
import { perApp } from '../../base/app.ts';
import { type Problem, statementOf } from '../../domain/problems/problems.ts';
import { shownStatement } from '../../domain/problems/shown-statement.ts';
import { languageOf, readersChoice } from './languages.ts';
import type { AnyCall } from './route.ts';
import { statementView } from './statement-view.ts';
import { fill } from './templates.ts';

interface StatementHtml {
  html: Buffer;
  missingFigures: string[];
}

const MAX_CACHED_BYTES = 50_000_000;

// Concurrent readers share one rendering, as everybody opens a problem at the moment that a contest starts.
const statementsOf = perApp(
  (app) =>
    new LRUCache<string, StatementHtml, { problem: Problem; base: string; written: string; language: Language }>({
      maxSize: MAX_CACHED_BYTES,
      sizeCalculation: ({ html }) => html.length + 1,
      ignoreFetchAbort: true,
      async fetchMethod(_key, _stale, { context: { problem, base, written, language } }) {
        const shown = await shownStatement(app, problem, base, written);
        const linkTo = (code: string): string => `?language=${encodeURIComponent(code)}`;
        return {
          html: Buffer.from(fill('partials/statement', statementView(shown, base, linkTo), { language })),
          missingFigures: shown.missingFigures,
        };
      },
    }),
);

/** The languages that a statement is written in. */
const writtenInOf = perApp(
  (app) =>
    new LRUCache<string, string[], Problem>({
      max: 1000,
      memoMethod(_key, _stale, { context }) {
        const { language = 'en', translations = [] } = statementOf(app, context);
        return [language, ...translations.map((one) => one.language)];
      },
    }),
);

/** The statement with its samples. `base` is the problem's address, below which its files are served. */
export function statementHtml({ app, request }: AnyCall, problem: Problem, base: string): Promise<StatementHtml> {
  const version = `${problem.id} ${problem.statementVersion}`;
  const language = languageOf(request);
  const codes = writtenInOf(app).memo(version, { context: problem });
  const written = readersChoice(request, codes) ?? '';
  const key = `${base} ${written} ${language.code} ${version} ${problem.revisionId}`;
  return statementsOf(app).forceFetch(key, { context: { problem, base, written, language } });
}
