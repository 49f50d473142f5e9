import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { generate } from 'openapi-typescript-codegen';
import { expect, it } from 'vitest';
import { ADMIN_PASSWORD, PASSWORD } from '../support/client.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';

const site = await judgeForFile();

async function generateClient() {
  const output = scratchFolder();
  const { body: input } = await site.stranger.api('GET', '/openapi.json');
  await generate({ input, output, clientName: 'Judge', useOptions: true });
  const outfile = join(output, 'client.mjs');
  buildSync({ entryPoints: [join(output, 'index.ts')], outfile, bundle: true, format: 'esm' });
  return (await import(outfile)).Judge;
}

it('runs a contest through a client that is generated from the OpenAPI document', async () => {
  const Judge = await generateClient();
  const clientWith = (TOKEN) => new Judge({ BASE: `${site.url}/api/v1`, TOKEN }).default;
  const signIn = async (requestBody) => clientWith((await clientWith().createToken({ requestBody })).token);

  const admin = await signIn({ username: 'admin', password: ADMIN_PASSWORD });
  await admin.createUser({ requestBody: { username: 'ada', name: 'Ada', password: PASSWORD } });
  const times = { start: site.iso(0), end: site.iso(60) };
  await admin.createContest({
    requestBody: { slug: 'cup', name: 'Cup', rule: 'icpc', problems: ['sahara'], ...times },
  });

  const ada = await signIn({ username: 'ada', password: PASSWORD });
  const where = { contest: 'cup', problem: 'sahara' };
  const secret = (await ada.getProblem(where)).tests.filter(({ kind }) => kind === 'secret');
  expect(await ada.getInput({ ...where, test: 'small' })).toBe((await site.admin.input('cup/sahara', 'small')).text);
  const answerTo = async ({ name }) => new File([await admin.getAnswer({ ...where, test: name })], `${name}.out`);
  const { id } = await ada.submit({ ...where, formData: { files: await Promise.all(secret.map(answerTo)) } });

  const { outputs } = await ada.getSubmission({ id, wait: 40 });
  expect(outputs.map(({ verdict }) => verdict)).toEqual(['accepted', 'accepted', 'accepted']);
  expect((await ada.getScoreboard(where)).rows).toMatchObject([{ rank: 1, username: 'ada', solved: 1 }]);
});
