import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { formOn, sendAndConfirm } from '../support/forms.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { changeRules, makeProblem } from '../support/problems.ts';
import { makeValuedProblem, scoresOn } from '../support/values.ts';

const site = await judgeForFile();
const { admin } = site;
const [ada, bo, cy, di] = await Promise.all(['ada', 'bo', 'cy', 'di'].map((name) => admin.newContestant(name)));
const contestants = ['ada', 'bo', 'cy', 'di'];
const table = (header, rows) => `${[header, ...rows.map((row, index) => `${index + 1},${row}`)].join('\n')}\n`;
const wordsOn = ({ text }) => text.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
const creating = (slug, more) =>
  admin.api('POST', '/contests', {
    slug,
    name: slug,
    start: new Date(site.app.clock()).toISOString(),
    end: null,
    ...more,
  });

const input = 'id,x\n3,c\n1,a\n2,b\n6,f\n5,e\n4,d\n';
const answer = table('id,y,Usage', ['1,Public', '0,Public', '1,Public', '1,Private', '0,Private', '0,Private']);
const guesses = (...labels) => ({ test: table('id,y', labels) });

it('goes by more valid test cases, then the unrounded sum, then the earlier upload, and has no score for the rest', async () => {
  await makeValuedProblem(site, 'profit', 'max');
  await site.newContest('order', ['profit'], { rule: 'value', contestants });
  await ada.submit('order/profit', { a: '5' });
  await di.submit('order/profit', { a: 'bad' });
  await bo.submit('order/profit', { a: '-1', b: '-0.5' });
  site.advance(MINUTE);
  await cy.submit('order/profit', { a: '-0.5', b: '-1' });
  expect(await scoresOn(admin, 'order')).toEqual(['1 bo -1.5', '2 cy -1.5', '3 ada 5', '4 di null']);
  await cy.submit('order/profit', { a: '-0.499999999999999' });
  expect((await scoresOn(admin, 'order'))[0]).toBe(`1 cy ${-0.499999999999999 - 1}`);
  expect(wordsOn(await ada.get('/contests/order/problems/profit'))).not.toMatch(/point/i);

  const refused = await admin.api('POST', '/contests/order/contestants/ada/adjustments', {
    problem: 'profit',
    amount: 1,
    reason: 'x',
  });
  expect(refused.text).toContain('no points to adjust');
  const draft = await changeRules(site, 'profit', { objective: 'min' });
  await admin.api('POST', `/problems/profit/rejudge/${draft.id}/apply`);
  expect((await scoresOn(admin, 'order')).slice(0, 2)).toEqual(['1 bo -1.5', '2 cy -1.5']);
  expect(wordsOn(await cy.get('/contests/order/messages'))).toContain('It is now -1.5');
});

describe('a prediction contest', async () => {
  await makeProblem(site, 'ship', { mode: 'table', measure: 'mcc' }, { test: { input, answer, target: '0.25' } });

  it('shows the measure by its name and a baseline, and ranks by the private rows once released', async () => {
    await site.newContest('kaggle', ['ship'], { rule: undefined, format: 'prediction', contestants });
    await ada.submit('kaggle/ship', guesses(1, 0, 1, 0, 1, 1));
    await bo.submit('kaggle/ship', guesses(0, 1, 0, 1, 0, 0));
    await cy.submit('kaggle/ship', guesses(1, 0, 0, 1, 1, 0));
    expect(await scoresOn(ada, 'kaggle')).toEqual(['1 ada 1', '2 cy 0.5', '3 bo -1', '4 di null']);
    expect(wordsOn(await ada.get('/contests/kaggle/scoreboard'))).toMatch(
      /Matthews correlation .* cy 0\.50 .* Baseline 0\.25 3 bo -1\.00 .* di – /,
    );

    const listed = async () => wordsOn(await ada.get('/contests/kaggle/submissions'));
    expect(await listed()).not.toContain('final value');
    site.advance(301 * MINUTE);
    expect((await admin.api('PATCH', '/contests/kaggle/results', { thawed: true })).status).toBe(204);
    expect(await scoresOn(ada, 'kaggle')).toEqual(['1 bo 1', '2 cy 0.5', '3 ada -1', '4 di null']);
    const csv = (await admin.api('GET', '/contests/kaggle/results.csv')).text.replaceAll('"', '');
    expect(csv).toMatch(/solved,Matthews correlation,.*3,ada,ada,,1,-1,.*4,di,di,,0,,/s);
    expect((await admin.api('GET', '/contests/kaggle/gradebook.csv')).text.replaceAll('"', '')).toMatch(
      /ada,,-1,-1.*di,,,\r/s,
    );
    expect(await listed()).toContain('value 1 final value -1');
    expect((await admin.api('GET', '/contests/kaggle/gradebook.csv?for=canvas')).text).not.toContain('-1');
    const feed = (await admin.api('GET', '/contests/kaggle/event-feed')).text;
    expect([feed.includes('"submissions"'), feed.includes('"judgements"')]).toEqual([true, false]);
  });

  it('ranks several problems relatively, where a value below 0 earns nothing', async () => {
    for (const slug of ['boat', 'raft'])
      await makeProblem(site, slug, { mode: 'table', measure: 'mcc' }, { test: { input, answer } });
    await creating('two', { format: 'prediction', problems: ['boat'], end: site.iso(60) });
    await admin.api('PATCH', '/contests/two', { problems: ['boat', 'raft'] });
    expect((await admin.api('GET', '/contests/two')).body.rule).toBe('relative');
    await ada.submit('two/boat', guesses(1, 0, 1, 0, 1, 1));
    expect((await bo.submit('two/boat', guesses(0, 1, 0, 1, 0, 0))).verdict).toBe('accepted');
    await cy.submit('two/boat', { test: 'junk' });
    expect(await scoresOn(ada, 'two')).toEqual(['1 ada 100', '2 bo 0', '3 cy 0']);
    const grades = (await admin.api('GET', '/gradebook.csv?contest=kaggle&contest=two')).text.replaceAll('"', '');
    expect(grades).toContain('bo,bo,,1,100,0,100\r');
  });

  it('goes back to values when the second problem is taken out before any upload, unless relative was chosen', async () => {
    const ruleAfter = async (changes) => (await admin.api('PATCH', '/contests/back', changes)).body.rule;
    await creating('back', { format: 'prediction', problems: ['boat', 'raft'], end: site.iso(60) });
    const form = await formOn(admin, '/admin/contests/back', '/admin/contests/back/settings');
    expect(form.fields.rule).toBe('relative');
    await sendAndConfirm(admin, form, { 'problem-raft': null });
    expect((await admin.api('GET', '/contests/back')).body.rule).toBe('value');
    expect([await ruleAfter({ rule: 'relative' }), await ruleAfter({ problems: ['raft'] })]).toEqual([
      'relative',
      'relative',
    ]);
    await admin.api('PATCH', '/contests/two', { problems: ['boat'] });
    expect((await admin.api('GET', '/contests/two')).body.rule).toBe('relative');
  });

  it.each([
    [{ problems: ['ship', 'profit'] }, 'takes one problem'],
    [{ problems: ['sahara'] }, 'has no values'],
    [{ problems: [{ slug: 'ship', weight: 2 }] }, 'nothing to weigh'],
    [{ problems: ['ship'], personalInputs: true }, 'personal inputs'],
    [{ problems: ['ship'], late: [{ minutes: 5, share: 0.5 }] }, 'late work'],
  ])('refuses %j', async (settings, why) => {
    expect((await creating('refused', { rule: 'value', ...settings })).text).toContain(why);
  });

  it('hands out a sample submission in the input’s order, which is valid and tells nothing', async () => {
    await creating('open', { rule: 'value', problems: ['ship'] });
    const { text } = await ada.get('/contests/open/problems/ship/tests/test/sample-submission.csv');
    expect(text).toBe('id,y\n3,0\n1,0\n2,0\n6,0\n5,0\n4,0\n');
    expect((await ada.submit('open/ship', { test: text })).verdict).toBe('accepted');
    expect((await ada.get('/contests/open/problems/ship')).text).not.toMatch(/\.out\b/);
  });

  it('keeps a note with a submission, as text, until its sender is erased', async () => {
    const send = (note) =>
      di.api(
        'POST',
        `/contests/open/problems/ship/submissions?${new URLSearchParams({ note })}`,
        multipart(guesses(1, 1, 1, 1, 1, 1)),
      );
    expect((await send('x'.repeat(201))).text).toContain('200 characters');
    const { id } = await di.verdictOf(await send('first'));
    await di.get('/contests/open/problems/ship');
    expect((await send(' <b>forest,\ndepth 5 ')).body).toEqual({ id, repeated: true });
    expect((await di.api('GET', `/submissions/${id}`)).body.note).toBe('<b>forest, depth 5');
    for (const page of ['/contests/open/problems/ship', '/contests/open/submissions', `/submissions/${id}`])
      expect((await di.get(page)).text).toContain('&lt;b&gt;forest, depth 5');
    await admin.api('DELETE', '/users/di');
    expect(site.app.db.column('SELECT note FROM submissions WHERE id = ?', id)).toEqual(['']);
  });
});

describe('a measure of one’s own', () => {
  const rows = { input: table('id,x', [1, 2, 3]), answer: table('id,y,Usage', ['1,Public', '2,Public', '3,Private']) };
  const tryOn = async (slug, output) =>
    (await admin.api('POST', `/problems/${slug}/try-output`, multipart({ test: 'a', output }))).body;
  const make = async (slug, source, name, test = rows) => {
    const fields = multipart({
      slug,
      title: slug,
      statement: 'x',
      mode: 'table',
      measure: 'own',
      measureObjective: 'min',
    });
    fields.append('measure', new Blob([source]), name);
    expect((await admin.post('/admin/new-problem', fields)).status).toBe(303);
    await admin.api('POST', `/problems/${slug}/tests`, multipart({ name: 'a', ...test }));
    expect((await admin.tests(slug)).a.state).toBe('ready');
  };

  it.each([
    ['py', 1.75],
    ['js', 3],
  ])('from the template in %s gets each part’s matched rows, also after an export', async (type, value) => {
    const slug = `own-${type}`;
    await make(slug, (await admin.get(`/admin/templates/measure.${type}`)).text, `typical-error.${type}`);
    const { bytes } = await admin.api('GET', `/problems/${slug}/package.zip`);
    await admin.api('POST', '/problems', multipart({ package: [bytes, 'x.zip'], slug: `${slug}-2` }));
    await admin.tests(`${slug}-2`);
    for (const one of [slug, `${slug}-2`])
      expect(await tryOn(one, 'y;id\n13;3\n5;2\n1,5;1\n')).toMatchObject({
        verdict: 'accepted',
        value,
        finalValue: 10,
      });
    expect((await tryOn(slug, 'id,y\n1,1\n')).verdict).toBe('presentation-error');
    await creating(slug, { rule: 'value', problems: [slug] });
    expect((await ada.get(`/contests/${slug}/scoreboard`)).text).toContain('<th>typical-error</th>');
  });

  it('gives nothing away where it fails on the private rows alone, and tells staff', async () => {
    const fails =
      "const rows = require('fs').readFileSync(0, 'utf8'); if (rows.includes('3,3,3')) throw 1; console.log(1)";
    await make('probe', fails, 'm.js');
    await site.newContest('probe', ['probe'], { rule: 'value' });
    const { id, ...seen } = await ada.submit('probe/probe', { a: table('id,y', [1, 2, 3]) });
    expect(seen.outputs).toEqual((await ada.submit('probe/probe', { a: table('id,y', [1, 2, 4]) })).outputs);
    expect((await admin.api('GET', `/submissions/${id}`)).body.outputs[0].finalValue).toBe(1e18);
    expect((await admin.get('/admin')).text).toContain('found no value for the private rows of 1 output');
  });

  it('gets codes with their zeros, as the sample submission has its ids', async () => {
    const echo = "console.log(require('fs').readFileSync(0, 'utf8') + 1)";
    await make('codes', echo, 'm.js', { input: 'id,x\n007,1\n', answer: 'id,y\n007,0012\n' });
    expect((await tryOn('codes', 'id,y\n7,012\n')).runs[0].printed['Standard output']).toContain('7,0012,012');
    await creating('codes', { rule: 'value', problems: ['codes'] });
    expect((await ada.get('/contests/codes/problems/codes/tests/a/sample-submission.csv')).text).toBe('id,y\n007,?\n');
  });

  it('gets texts as they are written, and may find no value', async () => {
    const echo =
      "const rows = require('fs').readFileSync(0, 'utf8'); console.log(rows + (rows.includes('none') ? 'nan' : 1))";
    await make('words', echo, 'm.js', { input: 'id,x\nq,1\n', answer: 'id,a,b\nq,"x, y",z\n' });
    const { runs } = await tryOn('words', 'b,a,id\n"say ""hi""",,q\n');
    expect(runs[0].printed['Standard output']).toBe(
      'id,answer.a,answer.b,prediction.a,prediction.b\nq,"x, y",z,,"say ""hi"""\n1',
    );
    expect((await tryOn('words', 'id,a,b\nq,none,1\n')).verdict).toBe('wrong-answer');
  });
});
