import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { zipOf } from '../support/zip.ts';

const { admin } = await judgeForFile();

const PLAIN = { 'problem.yaml': 'type: scoring', 'data/secret/1.in': '1', 'data/secret/1.ans': '1' };
const DOUBTFUL = { ...PLAIN, 'data/secret/testdata.yaml': 'reject_score: 1' };

const send = async (slug, files, more = {}) =>
  admin.api('POST', '/problems', multipart({ package: [await zipOf(files), `${slug}.zip`], ...more }));
const exists = async (slug) => (await admin.api('GET', `/problems/${slug}/tests`)).status === 200;

it('a package is not held back over the points of samples that it does not have', async () => {
  expect((await send('plain', PLAIN)).status).toBe(202);
  const sampled = { ...PLAIN, 'data/sample/1.in': '2', 'data/sample/1.ans': '2' };
  expect((await send('sampled', sampled)).body.error.message).toContain('samples earn no points');
});

describe('through the API, a package that would score otherwise', () => {
  it.each([{}, { strict: '' }, { strict: 'true' }])('is refused with %j', async (more) => {
    const { error } = (await send('refused', DOUBTFUL, more)).body;
    expect(error).toMatchObject({
      code: 'not-honoured',
      message: expect.stringMatching(/reject_score.*strict=false/s),
    });
    expect(await exists('refused')).toBe(false);
  });

  it('is imported with its notes on strict=false', async () => {
    const { body } = await send('agreed', DOUBTFUL, { strict: 'false' });
    expect([body.notes.join(), await exists('agreed')]).toEqual([expect.stringContaining('reject_score'), true]);
  });

  it('is left out of a contest whose other problems are imported', async () => {
    const inFolder = (folder, files) => Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
    const { body } = await send('both', Object.fromEntries([...inFolder('a', PLAIN), ...inFolder('b', DOUBTFUL)]));
    expect(body.problems.map(({ error }) => error)).toEqual([null, expect.stringContaining('strict=false')]);
    expect([await exists('a'), await exists('b')]).toEqual([true, false]);
  });
});
