import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { applyWaitingDraft, makeProblem, settledRejudge } from '../support/problems.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin } = site;
const ada = await admin.newContestant('ada');

async function live(slug, fields, inputs, more) {
  await makeProblem(site, slug, fields, inputs);
  await site.newContest(slug, [slug], more);
  return `${slug}/${slug}`;
}
async function edit(slug, test, parts) {
  const reply = await admin.api('PUT', `/problems/${slug}/tests/${test}`, multipart(parts));
  await admin.tests(slug);
  return reply;
}
const row = async (contest) => (await ada.scoreboard(contest))[0];

describe('changing a test set', () => {
  it('leaves a contest that is over as it ended, and previews a removal in one that is not', async () => {
    const where = await live(
      'tidy',
      {},
      { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2' } },
      { rule: 'points' },
    );
    await ada.submit(where, { a: '1' });
    await admin.post('/admin/problems/tidy/tests/b/remove');
    const draft = await settledRejudge(site, 'tidy');
    expect((await admin.get('/admin/problems/tidy/rejudge')).text).toContain(
      '1 contestant would have another rank or total',
    );
    await admin.api('DELETE', `/problems/tidy/rejudge/${draft.id}`);
    site.advance(301 * MINUTE);
    await admin.api('DELETE', '/problems/tidy/tests/a');
    await applyWaitingDraft(site, 'tidy');
    expect(Object.keys(await admin.tests('tidy'))).toEqual(['b']);
    expect(await row('tidy')).toMatchObject({ solved: 0, score: 1 });
  });

  it('asks for a new answer with a new input, and starts the cap afresh', async () => {
    const where = await live(
      'capped',
      {},
      { a: { input: 'A', answer: '1' } },
      { rule: 'points', outputsPerTestCase: 1 },
    );
    await ada.submit(where, { a: 'no' });
    expect((await edit('capped', 'a', { input: 'B' })).body.error.message).toMatch(/Give the new answer too/);
    await edit('capped', 'a', { input: 'B', answer: '2' });
    expect((await ada.submit(where, { a: '2' })).verdict).toBe('accepted');
  });

  it("lets a new test case join a group without wiping the group's score", async () => {
    const zip = await zipOf({
      'problem.yaml': 'name: Grouped\ntype: scoring',
      'data/secret/g/testdata.yaml': 'accept_score: 50\ngrader_flags: min',
      'data/secret/g/1.in': '1\n',
      'data/secret/g/1.ans': '1\n',
    });
    await admin.api('POST', '/problems', multipart({ package: [zip, 'grouped.zip'] }));
    const [name] = Object.keys(await admin.tests('grouped'));
    await site.newContest('grouped', ['grouped'], { rule: 'points' });
    await ada.submit('grouped/grouped', { [name]: '1' });
    await admin.addTest('grouped', 'harder', '2', { answer: '2', group: 'g' });
    expect((await row('grouped')).score).toBe(50);
    expect((await ada.get('/contests/grouped/problems/grouped')).text).toMatch(
      /scores the least of its parts.*harder.*group g, up to 50 points/s,
    );
  });

  it('shows nothing of the answer once a sample has become secret', async () => {
    const where = await live(
      'hush',
      {},
      { s: { input: 'S', answer: 'open', kind: 'sample' }, a: { input: 'A', answer: '1' } },
    );
    const { id } = await ada.submit(where, { s: 'guess' });
    await edit('hush', 's', { kind: 'secret', answer: 'classified' });
    expect((await admin.answers('hush')).s).toBe('classified\n');
    expect((await ada.api('GET', `/submissions/${id}`)).text).not.toContain('classified');
  });

  it('does not make wrong answers free where the checker fails on the old input', async () => {
    const checker = "process.exit(require('fs').readFileSync(process.argv[2], 'utf8') === 'broken\\n' ? 1 : 43)";
    const where = await live('mended', { checker: [checker, 'c.js'] }, { a: 'broken' });
    await edit('mended', 'a', { input: 'fine' });
    expect((await ada.submit(where, { a: 'guess' })).verdict).toBe('wrong-answer');
  });
});

describe('uploads that must not end the server', () => {
  it('a zip whose data is damaged', async () => {
    const zip = await zipOf({ 'small.out': 'x'.repeat(500) });
    zip[30 + zip.readUInt16LE(26) + zip.readUInt16LE(28)] = 0xff;
    const replies = await Promise.all(
      Array.from({ length: 25 }, () => ada.send('practice/sahara', { files: [zip, 'z.zip'] })),
    );
    expect(new Set(replies.map(({ body }) => body.error.message.slice(0, 24)))).toEqual(
      new Set(['z.zip cannot be unpacked']),
    );
  });

  it('a text field in an unknown character set', async () => {
    const body =
      '--b\r\nContent-Disposition: form-data; name="paste"\r\nContent-Type: text/plain; charset=shift_jis\r\n\r\nx\r\n--b--\r\n';
    const socket = connect(site.port, '127.0.0.1');
    socket.write(
      `POST /api/v1/contests/practice/problems/sahara/submissions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${ada.token}\r\n` +
        `Connection: close\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    );
    expect(await text(socket)).toMatch(/^HTTP\/1.1 400.*not in UTF-8/s);
  });
});
