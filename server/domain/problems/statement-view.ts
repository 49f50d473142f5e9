import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { type App, perApp } from '../../base/app.ts';
import { notFound, tooLarge } from '../../base/refusal.ts';
import { fill } from '../../web/http/templates.ts';
import { answerFor } from './answers.ts';
import { excerptOf } from './excerpt.ts';
import type { Statement } from './model.ts';
import { type Problem, statementOf } from './problems.ts';
import type { Rendered } from './render-statement.ts';
import { revisionById } from './revisions.ts';

const SAMPLE_BYTES = 4096;
const SAMPLES_SHOWN = 10;

const cacheOf = perApp(() => new Map<string, { version: string; html: Promise<string> }>());

/** The statement with its samples. `base` is the problem's address, below which its files are served. */
export function statementHtml(app: App, problem: Problem, base: string): Promise<string> {
  const cache = cacheOf(app);
  const version = `${problem.id} ${problem.statementVersion} ${problem.revisionId}`;
  const cached = cache.get(base);
  if (cached?.version === version) return cached.html;
  // The promise is kept, since everybody opens a problem at the moment that a contest starts.
  const html = makeHtml(app, problem, base);
  cache.set(base, { version, html });
  html.catch(() => cache.delete(base));
  return html;
}

async function makeHtml(app: App, problem: Problem, base: string): Promise<string> {
  const statement = statementOf(app, problem);
  const { rules, testSet } = revisionById(app, problem.revisionId);
  const shown = testSet.filter(({ kind }) => kind === 'sample').slice(0, SAMPLES_SHOWN);
  const samples = await Promise.all(
    shown.map(async (sample) => {
      const answer = answerFor(app, rules, sample, sample.input.hash);
      return {
        name: sample.name,
        input: await excerptOf(app, sample.input, SAMPLE_BYTES),
        answer: answer && (await excerptOf(app, answer, SAMPLE_BYTES)),
      };
    }),
  );
  return fill('partials/statement', { statement, ...(await render(statement, base)), samples, base });
}

async function render({ format, text, files }: Statement, base: string): Promise<Rendered> {
  if (format === 'pdf') return { html: null, fault: null };
  const addresses = new Map(Object.keys(files).map((name) => [name, `${base}/files/${encodeURIComponent(name)}`]));
  return (await import('./statement-process.ts')).renderApart({ format, text, addresses });
}

/** Null where the text cannot be shown as HTML. One that is past a limit is refused. */
export async function renderText(statement: Statement, base: string): Promise<string | null> {
  const { html, fault } = await render(statement, base);
  if (fault) throw tooLarge(fault).at('statement');
  return html;
}

export function statementFile(app: App, problem: Problem, name: string): BlobRef {
  const { files, attachments } = statementOf(app, problem);
  return new Map(Object.entries({ ...attachments, ...files })).get(name) ?? notFound('file');
}
