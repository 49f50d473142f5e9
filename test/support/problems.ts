import { multipart } from './client.ts';
import { zipOf } from './zip.ts';

/** Programs for a problem whose answer is twice the number in its input. */
export const DOUBLES = "console.log(2 * Number(require('fs').readFileSync(0, 'utf8')))";
export const SQUARES = "console.log(Number(require('fs').readFileSync(0, 'utf8')) ** 2)";

/** Makes a problem through the browser's form, adds its inputs, and returns its test cases once prepared. */
export async function makeProblem({ admin }, slug, fields, inputs = {}) {
  const made = await admin.post(
    '/admin/new-problem',
    multipart({ slug, title: slug, statement: 'Double it.', ...fields }),
  );
  if (made.status !== 303) throw new Error(made.text);
  for (const [name, input] of Object.entries(inputs)) {
    const parts = typeof input === 'string' ? { input } : input;
    await admin.api('POST', `/problems/${slug}/tests`, multipart({ name, ...parts }));
  }
  return admin.tests(slug);
}

/** Sends a change of rules, and returns its rejudge once that needs the admin; null if it took effect by itself. */
export async function changeRules({ admin }, slug, fields) {
  const reply = await admin.api('POST', `/problems/${slug}/rules`, multipart(fields));
  if (reply.status !== 202) throw new Error(reply.text);
  return settledRejudge({ admin }, slug);
}

export async function settledRejudge({ admin }, slug) {
  for (;;) {
    const { status, body } = await admin.api('GET', `/problems/${slug}/rejudge`);
    if (status === 404) return null;
    if (['ready', 'failed', 'empty'].includes(body.state)) return body;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** Applies the problem's draft to the contests that are running, if one waits. */
export async function applyWaitingDraft({ admin }, slug) {
  const draft = await settledRejudge({ admin }, slug);
  if (draft) await admin.api('POST', `/problems/${slug}/rejudge/${draft.id}/apply`);
}

/** A problem whose secret test cases, `n` or `n-1` and `n-2`, are random numbers of nine digits. */
export async function makeGeneratedProblem(site, slug, { solver = DOUBLES, count = 1, inputs = {} } = {}) {
  const generator = 'console.log(1e8 + Number(BigInt(process.argv[2]) % 800000000n))';
  await makeProblem(site, slug, { solver: [solver, 's.js'], generator: [generator, 'g.js'] }, inputs);
  await site.admin.post(`/admin/problems/${slug}/generate`, { prefix: 'n', count });
  await site.admin.tests(slug);
}

/** Imports a package made of these files, and returns its test cases once prepared. */
export async function importProblem({ admin }, slug, files) {
  const reply = await admin.api('POST', '/problems', multipart({ package: [await zipOf(files), `${slug}.zip`] }));
  if (reply.status >= 300) throw new Error(reply.text);
  return admin.tests(slug);
}
