import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, ON_REDIS, withLineFlipped } from '../support/judge.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile({
  ...ON_REDIS,
  LINEJUDGE_OUTPUT_MIB: '1',
  LINEJUDGE_UPLOAD_MIB: '2',
  LINEJUDGE_UPLOAD_FILES: '8',
  LINEJUDGE_STORED_MIB: '2',
});
const { admin, app } = site;
const { small, tricky, large } = await admin.answers('sahara');
const WHERE = 'cup/sahara';
await site.newContest('cup', ['sahara', 'triominos']);

let contestants = 0;
const someone = () => admin.newContestant(`c${++contestants}`);
const ada = await someone();
const verdicts = async (parts) => {
  const { outputs } = await ada.verdictOf(await ada.send(WHERE, parts));
  return Object.fromEntries(outputs.map(({ test, verdict }) => [test, verdict]));
};
const rejected = async (client) =>
  (await client.scoreboard('cup')).find((row) => row.username === client.username).problems[0].rejected;
const leftovers = () => readdirSync(join(site.data, 'tmp'));

describe('ways to send outputs', () => {
  it('takes several files, each with a verdict of its own', async () => {
    const files = [
      [small, 'SMALL.txt'],
      [withLineFlipped(tricky, 1), 'output_tricky.txt'],
    ];
    expect(await verdicts({ files })).toEqual({ small: 'accepted', tricky: 'wrong-answer' });
  });

  it('takes a folder zipped on a Mac, with inputs and source in it', async () => {
    const zip = await zipOf({
      's/small.out': small,
      's/large.out': large,
      's/small.in': 'x',
      's/solve.py': 'x',
      '__MACOSX/s/._small.out': Buffer.from([0, 5, 22, 7]),
      's/.DS_Store': Buffer.from([0, 0, 0, 1]),
    });
    expect(await verdicts({ files: [zip, 'Archive.zip'] })).toEqual({ small: 'accepted', large: 'accepted' });
  });

  it('takes a gzip, a zip of one file in a slot, and pasted text', async () => {
    expect(await verdicts({ files: [gzipSync(large), 'large.out.gz'] })).toEqual({ large: 'accepted' });
    expect(await verdicts({ tricky: [await zipOf({ 'anything.txt': tricky }), 'x.zip'] })).toEqual({
      tricky: 'accepted',
    });
    expect(await verdicts({ 'paste-for': 'small', paste: small.trim() })).toEqual({ small: 'accepted' });
  });

  it("takes PowerShell's UTF-16, and gives back the very bytes that were sent", async () => {
    const saved = Buffer.from(`\ufeff${small.replaceAll('\n', '\r\n')}`, 'utf16le');
    const { id, verdict } = await ada.submit(WHERE, { small: saved });
    expect(verdict).toBe('accepted');
    expect((await ada.api('GET', `/submissions/${id}/outputs/small`)).bytes).toEqual(saved);
  });

  it('takes any team number in Triominos', async () => {
    const answer = (await admin.answers('triominos')).small;
    expect((await ada.submit('cup/triominos', { small: answer.replaceAll('team 0', 'team 417') })).verdict).toBe(
      'accepted',
    );
  });

  it('works as a plain form, without scripts', async () => {
    const sent = await ada.post(
      '/contests/cup/problems/sahara/submissions',
      multipart({ small: [`${small}\n`, 'a.txt'] }),
    );
    expect([sent.status, sent.headers.get('location')]).toEqual([303, '/contests/cup/problems/sahara#outputs']);
    const refused = await ada.post(
      '/contests/cup/problems/sahara/submissions',
      multipart({ files: [small, '<i>.txt'] }),
    );
    expect([refused.status, refused.text]).toEqual([
      400,
      expect.stringContaining('&lt;i&gt;.txt matches no test case'),
    ]);
  });
});

describe('refusals, each by name and at no cost', async () => {
  const zeros = Buffer.alloc(2 ** 20 + 1, '0');
  const cases = [
    ['an unknown name', { files: [small, 'out.txt'] }, 400, /out\.txt matches no test case.*small\.out, tricky\.out/],
    ['an unknown field', { smal: [small, 'small.out'] }, 400, /no test case called "smal"/],
    [
      'two for one test case',
      { files: [await zipOf({ 'a/small.out': '1', 'b/small.out': '2' }), 'z.zip'] },
      400,
      /a\/small\.out and b\/small\.out/,
    ],
    ['nothing', { note: 'hello' }, 400, /No output was sent/],
    ['rich text', { small: ['{\\rtf1\\ansi 1. FREE}', 'my.rtf'] }, 400, /my\.rtf is rich text/],
    [
      'a Word file',
      { small: [await zipOf({ '[Content_Types].xml': '', 'word/document.xml': '' }), 'my.docx'] },
      400,
      /my\.docx is a Word/,
    ],
    ['a PDF', { small: ['%PDF-1.7\n%\xe2\n1 0 obj', 'my.pdf'] }, 400, /my\.pdf is a PDF/],
    [
      'the input',
      { small: [(await ada.input(WHERE, 'small')).bytes, 'small.in'] },
      400,
      /small\.in is the input of small/,
    ],
    [
      'a damaged zip',
      { files: [(await zipOf({ 'small.out': small })).subarray(0, 60), 'z.zip'] },
      400,
      /z\.zip cannot be unpacked/,
    ],
    ['a damaged gzip', { small: [gzipSync(large).subarray(0, 600), 'z.gz'] }, 400, /z\.gz cannot be unpacked/],
    [
      'a zip that unpacks past the limit',
      { files: [await zipOf({ 'small.out': zeros }), 'z.zip'] },
      413,
      /small\.out in z\.zip .* 1 MiB/,
    ],
    [
      'a gzip that unpacks past the limit',
      { small: [gzipSync(zeros), 'z.gz'] },
      413,
      /z\.gz, unpacked, is larger .* 1 MiB/,
    ],
    [
      'too much in all',
      { files: ['small', 'tricky', 'large'].map((name) => [zeros.subarray(1), name]) },
      413,
      /2 MiB in all/,
    ],
    ['too many files', { files: Array.from({ length: 9 }, (_, index) => ['x', `${index}`]) }, 413, /limit of 8/],
    ['a body far over the limit', { small: [Buffer.alloc(8 * 2 ** 20), 'x'] }, 413, /limit of 2 MiB/],
  ];

  it.each(cases)('%s', async (_name, parts, status, message) => {
    const before = app.db.number('SELECT count(*) FROM submissions');
    const reply = await ada.send(WHERE, parts);
    expect([reply.status, reply.body.error.message]).toEqual([status, expect.stringMatching(message)]);
    expect(app.db.number('SELECT count(*) FROM submissions')).toBe(before);
    await expect.poll(leftovers).toEqual([]);
  });

  it('leaves nothing of an upload that is cut short', async () => {
    const socket = connect(site.port, '127.0.0.1');
    await once(socket, 'connect');
    const head = `POST /api/v1/contests/cup/problems/sahara/submissions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${ada.token}`;
    const part = `--b\r\nContent-Disposition: form-data; name="small"; filename="x"\r\n\r\n${'1. FREE\n'.repeat(1000)}`;
    socket.write(`${head}\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 9999\r\n\r\n${part}`);
    await expect.poll(leftovers).toHaveLength(1);
    socket.destroy();
    await expect.poll(leftovers).toEqual([]);
  });

  it('limits uploads a minute, and stored bytes', async () => {
    await site.newContest('slow', ['sahara'], { submissionsPerMinute: 2 });
    const statuses = [];
    for (const text of ['1', '2', '3']) statuses.push(await ada.send('slow/sahara', { small: [text, 'x'] }));
    expect(statuses.map(({ status }) => status)).toEqual([202, 202, 429]);
    expect(Number(statuses[2].headers.get('retry-after'))).toBeGreaterThan(0);

    const hoarder = await someone();
    for (const digit of '12') await hoarder.submit(WHERE, { small: Buffer.alloc(2 ** 20, digit) });
    expect((await hoarder.send(WHERE, { small: ['3', 'x'] })).body.error.code).toBe('storage-full');
  });
});

describe('what costs a try', () => {
  it('a double click gives one submission, and a resent output no second penalty', async () => {
    const bo = await someone();
    const wrong = withLineFlipped(small, 2);
    const [first, second] = await Promise.all([1, 2].map(() => bo.submit(WHERE, { small: wrong })));
    expect(second.id).toBe(first.id);
    expect((await bo.submit(WHERE, { small: wrong, tricky })).outputs).toMatchObject([
      { verdict: 'wrong-answer' },
      { verdict: 'accepted' },
    ]);
    expect(await rejected(bo)).toBe(1);
  });

  it('the wrong form, a sample and the input saved anew cost none', async () => {
    const cy = await someone();
    const lowerCase = await cy.submit(WHERE, { small: small.toLowerCase() });
    expect(lowerCase.outputs).toMatchObject([
      { verdict: 'presentation-error', message: expect.stringMatching(/letter case/i) },
    ]);
    expect((await cy.submit(WHERE, { sample: 'wrong' })).verdict).toBe('wrong-answer');
    const input = await cy.submit(WHERE, { small: (await cy.input(WHERE, 'small')).text.replaceAll('\n', '\r\n') });
    expect(input.outputs).toMatchObject([
      { verdict: 'presentation-error', message: expect.stringContaining("test case's input") },
    ]);
    expect(await rejected(cy)).toBe(0);
  });
});
