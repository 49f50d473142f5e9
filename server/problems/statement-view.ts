import type { BlobRef } from '../../worker/blobs/blobs.ts';
import { fill } from '../http/templates.ts';
import { type Judge, perJudge } from '../judge.ts';
import { notFound } from '../refusal.ts';
import { answerFor } from './answers.ts';
import { excerptOf } from './excerpt.ts';
import type { Statement } from './model.ts';
import { type Problem, statementOf } from './problems.ts';
import { revisionById } from './revisions.ts';

const SAMPLE_BYTES = 4096;
const SAMPLES_SHOWN = 10;

const cacheOf = perJudge(() => new Map<string, { version: string; html: string }>());

/** The statement with its samples. `base` is the problem's address, below which its files are served. */
export async function statementHtml(judge: Judge, problem: Problem, base: string): Promise<string> {
  const version = `${problem.id} ${problem.statementVersion} ${problem.revisionId}`;
  const cached = cacheOf(judge).get(base);
  if (cached?.version === version) return cached.html;

  const statement = statementOf(judge, problem);
  const { rules, testSet } = revisionById(judge, problem.revisionId);
  const shown = testSet.filter(({ kind }) => kind === 'sample').slice(0, SAMPLES_SHOWN);
  const samples = await Promise.all(
    shown.map(async (sample) => {
      const answer = answerFor(judge, rules, sample, sample.input.hash);
      return {
        name: sample.name,
        input: await excerptOf(judge, sample.input, SAMPLE_BYTES),
        answer: answer && (await excerptOf(judge, answer, SAMPLE_BYTES)),
      };
    }),
  );
  const html = fill('partials/statement', { statement, text: await renderText(statement, base), samples, base });
  cacheOf(judge).set(base, { version, html });
  return html;
}

/** Null where the text cannot be shown as HTML. */
export async function renderText({ format, text, files }: Statement, base: string): Promise<string | null> {
  const fileAddress = (name: string): string | null =>
    Object.hasOwn(files, name) ? `${base}/files/${encodeURIComponent(name)}` : null;
  if (format === 'pdf') return null;
  if (format === 'latex') return (await import('./latex/render-latex.ts')).renderLatex(text, fileAddress);
  return (await import('./markdown.ts')).renderMarkdown(text, fileAddress);
}

export function statementFile(judge: Judge, problem: Problem, name: string): BlobRef {
  const { files, attachments } = statementOf(judge, problem);
  return new Map(Object.entries({ ...attachments, ...files })).get(name) ?? notFound('file');
}
