import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { DOUBLES, makeProblem } from '../support/problems.ts';
import { addTestZip } from '../support/test-zips.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile({ LINEJUDGE_OUTPUT_MIB: '1' });
const { admin } = site;
const FIGURE = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';

describe('a problem made in the browser', async () => {
  await makeProblem(site, 'twice', {
    statement:
      'Print $2n$. ![The idea](idea.svg) <script>alert(1)</script> [x](javascript:alert(1)) ![far](http://far.example/a.png)',
    figures: [FIGURE, 'idea.svg'],
    solver: [DOUBLES, 'my solver.js'],
    generator: ['console.log(process.argv[2].slice(0, 6) * process.argv[3])', 'gen.js'],
    mode: 'lines',
    ignoreCase: 'on',
  });

  it('shows maths and figures, and nothing that can run', async () => {
    const { text } = await admin.get('/admin/problems/twice/statement');
    const article = /<article.*<\/article>/s.exec(text)[0];
    expect(article).toMatch(/<math.*<img src="\/admin\/problems\/twice\/files\/idea\.svg" alt="The idea">/s);
    expect(article).not.toMatch(/<script|href="javascript|src="http/);
    expect((await admin.get('/admin/problems/twice/files/idea.svg')).headers.get('content-security-policy')).toMatch(
      /; sandbox$/,
    );
  });

  it('takes test cases in bulk from a zip, all or none', async () => {
    const send = (files) => addTestZip(admin, 'twice', files);
    const refused = await send({ '1.in': '1', '2.ans': '4', 'notes.docx': 'x' });
    expect(refused.text).toMatch(/Nothing was added.*2\.ans.*No input has the test case 2/s);
    expect(await admin.tests('twice')).toEqual({});

    await send({
      't/1.in': '1\r\n',
      't/1.out': '2',
      't/input10.txt': '10',
      't/2': '2',
      't/2.a': '4',
      't/sample/1.in': '3',
      '__MACOSX/._1.in': 'x',
    });
    expect(Object.keys(await admin.tests('twice'))).toEqual(['1', '2', '10', 'sample-1']);
    expect(await admin.answers('twice')).toEqual({ 1: '2\n', 2: '4\n', 10: '20\n' });
  });

  it('takes test cases from its generator', async () => {
    await admin.post('/admin/problems/twice/generate', { prefix: 'big', count: '2', arguments: '1000' });
    const answers = await admin.answers('twice');
    expect([answers['big-1'], answers['big-2']]).toEqual([
      expect.stringMatching(/^\d+000\n$/),
      expect.stringMatching(/^\d+000\n$/),
    ]);
  });

  it('is exported as a package that imports again unchanged', async () => {
    const exported = async (slug) => (await admin.api('GET', `/problems/${slug}/package.zip`)).bytes;
    const zip = await exported('twice');
    const imported = await admin.api('POST', '/problems', multipart({ package: [zip, 'Again (1).zip'] }));
    expect(imported.body).toMatchObject({ slug: 'again', notes: [] });
    await admin.tests('again');
    const files = async (bytes) =>
      Object.entries(await unzipped(bytes)).map(([path, content]) => [path.replace(/^\w+/, ''), `${content}`]);
    expect(Object.fromEntries(await files(await exported('again')))).toEqual(Object.fromEntries(await files(zip)));
  });

  it('is verified in the browser', async () => {
    await admin.post('/admin/problems/again/verify');
    await expect.poll(async () => (await admin.get('/admin/problems/again/verify')).text).toContain('No faults');
  });

  it('can be deleted only while no contest holds it', async () => {
    await admin.post('/admin/problems/twice/add-to-contest', { contest: 'practice' });
    expect((await admin.post('/admin/problems/twice/delete')).status).toBe(409);
    expect((await admin.post('/admin/problems/again/delete')).status).toBe(303);
    expect((await admin.get('/admin/problems/again')).status).toBe(404);
  });
});

describe('what a setter is warned of', () => {
  it('an answer larger than the output limit', async () => {
    const { big } = await makeProblem(
      site,
      'wordy',
      { solver: ["console.log('x'.repeat(1.5 * 2 ** 20))", 's.js'] },
      { big: '1' },
    );
    expect(big).toMatchObject({ state: 'ready', message: expect.stringContaining('nobody can upload it') });
  });

  it('a test case with no way to get an answer', async () => {
    expect((await makeProblem(site, 'bare', {}, { one: '1' })).one.message).toMatch(/supply the answer/);
  });

  it('a program in an unknown language, or a mask that is no pattern', async () => {
    const make = async (fields) => (await admin.post('/admin/new-problem', multipart({ title: 'T', ...fields }))).text;
    expect(await make({ solver: ['x', 'a.cob'] })).toMatch(/id="solver-error">Send the solver as one source file/);
    expect(await make({ mode: 'lines', masks: '(' })).toContain('id="masks-error"');
  });
});
