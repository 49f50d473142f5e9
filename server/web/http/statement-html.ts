import { LRUCache } from 'lru-cache';
import type { App } from '../../base/app.ts';
import { perApp } from '../../base/app.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { statementOf } from '../../domain/problems/problems.ts';
import { shownStatement } from '../../domain/problems/shown-statement.ts';
import { fill } from './templates.ts';

interface StatementHtml {
  html: string;
  missingFigures: string[];
}

const KEPT_CHARACTERS = 50_000_000;

// Those who ask while it is being made share the work, as everybody opens a problem at the moment that a contest starts.
const statementsOf = perApp(
  (app) =>
    new LRUCache<string, StatementHtml, { problem: Problem; base: string; language: string }>({
      maxSize: KEPT_CHARACTERS,
      sizeCalculation: ({ html }) => html.length + 1,
      async fetchMethod(_key, _stale, { context: { problem, base, language } }) {
        const shown = await shownStatement(app, problem, base, language);
        const linkTo = (code: string): string => `?language=${encodeURIComponent(code)}`;
        return { html: fill('partials/statement', { ...shown, base, linkTo }), missingFigures: shown.missingFigures };
      },
    }),
);

/** The statement with its samples. `base` is the problem's address, below which its files are served. */
export function statementHtml(app: App, problem: Problem, base: string, wanted = ''): Promise<StatementHtml> {
  const language =
    wanted && statementOf(app, problem).translations?.some((one) => one.language === wanted) ? wanted : '';
  const key = `${base} ${language} ${problem.id} ${problem.statementVersion} ${problem.revisionId}`;
  return statementsOf(app).forceFetch(key, { context: { problem, base, language } });
}
