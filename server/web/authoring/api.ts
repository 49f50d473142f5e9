import { z } from 'zod';
import { invalid, Refusal } from '../../base/refusal.ts';
import { type Import, importFields, receivePackages } from '../../domain/authoring/import-problems.ts';
import { receiveRules } from '../../domain/authoring/receive-problem.ts';
import { rulesFields } from '../../domain/authoring/rules-form.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { uploadOf } from '../http/multipart.ts';
import { text, truth } from '../http/replies.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { problemAudits } from '../rejudging/audits.ts';
import { sendPackage } from './export-problem.ts';
import { draftMode, draftQuery } from './test-case-api.ts';
import { tryOutputApi } from './try-output-routes.ts';

const PROBLEM = '/problems/:problem';

/** Where a page would ask the setter, the API refuses and says how to agree. */
function refusalOf({ state, read, refusal }: Import): Refusal | null {
  if (state !== 'waiting') return refusal;
  const lines = [...(read?.doubts ?? []), 'Send strict=false to import it all the same.'];
  return new Refusal(400, 'not-honoured', lines.join('\n'));
}

export const authoringApi: ApiRoute[] = [
  tryOutputApi,
  endpoint({
    method: 'post',
    path: '/problems',
    access: 'setter',
    name: 'importProblem',
    audit: problemAudits.import,
    summary: 'Import a package',
    body: importFields,
    files: { package: 'one' },
    status: 202,
    reply: z.object({
      slug: text,
      notes: z.array(text),
      problems: z
        .array(z.object({ slug: text, notes: z.array(text), error: text.nullable() }))
        .describe('Each package in the zip.'),
    }),
    async handle({ app, request, user }) {
      const imports = await receivePackages(app, user, uploadOf(request));
      const refusals = imports.map(refusalOf);
      if (imports.length === 1 && refusals[0]) throw refusals[0];
      const problems = imports.map(({ slug, read }, index) => ({
        slug,
        notes: read?.content.origin.notes ?? [],
        error: refusals[index]?.message ?? null,
      }));
      const first = problems.find(({ error }) => !error);
      if (!first) throw invalid(problems.map(({ slug, error }) => `${slug}: ${error}`).join('\n'));
      return { slug: first.slug, notes: first.notes, problems };
    },
  }),
  download({
    method: 'get',
    path: `${PROBLEM}/package.zip`,
    access: 'problem-owner',
    name: 'exportProblem',
    summary: 'Export a package',
    replyType: 'application/zip',
    handle: sendPackage,
  }),
  endpoint({
    method: 'post',
    path: `${PROBLEM}/rules`,
    access: 'problem-owner',
    name: 'changeRules',
    audit: problemAudits.changeRules,
    summary: 'Try other programs or another comparison, in the draft',
    query: draftQuery,
    body: rulesFields,
    files: {
      solver: 'many',
      checker: 'many',
      measure: 'many',
      validator: 'many',
      generator: 'many',
      visualiser: 'many',
    },
    status: 202,
    reply: z.object({ changed: truth, notes: z.array(text) }),
    handle: (call, { query }) =>
      receiveRules(call.app, call.user, call.param('problem'), draftMode(query()), staffUpload(call)),
  }),
];
