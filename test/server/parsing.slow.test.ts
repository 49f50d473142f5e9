import fs, { readdirSync, statSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';
import { runParser } from '../../server/base/parsing/run-parser.ts';
import { inSlot, parserLanesInUse } from '../../server/base/parsing/slots.ts';
import { Staging } from '../../server/base/uploads/staging.ts';
import { statementParser } from '../../server/domain/problems/render-statement.ts';
import { outputsParser } from '../../server/domain/submissions/unpack-outputs.ts';
import {
  ENDLESS_FORMULA,
  paxHeader,
  repeated,
  skippedEntries,
  tarEntry,
  tarOf,
  withAliases,
  withGroups,
  withProblemYaml,
} from '../support/awkward-files.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';
import { zipOf } from '../support/zip.ts';
import { read } from './packages/packages.ts';

const MIB = 2 ** 20;
const site = await judgeForFile({
  LINEJUDGE_OUTPUT_MIB: '1',
  LINEJUDGE_UPLOAD_MIB: '3',
  LINEJUDGE_UPLOAD_FILES: '100',
});
const { admin, app } = site;
const { small, large } = await admin.answers('sahara');
await site.newContest('cup', ['sahara']);
const ada = await admin.newContestant('ada');

const tgz = (...entries) => [gzipSync(tarOf(...entries)), 'all.tar.gz'];
const send = (...files) => ada.send('cup/sahara', { files });
/** The worker's own folders lie beside them. */
const leftovers = () => readdirSync(app.blobs.temporaryFolder).filter((name) => !name.startsWith('run-'));
const holders = () => parserLanesInUse(app).flatMap(({ holders }) => holders);
const importing = async (files) =>
  admin.api('POST', '/problems', multipart({ package: [await zipOf(files), 'awkward.zip'] }));

describe("a contestant's archives", () => {
  it('may be tars with PAX headers, folders and inputs, beside plain files', async () => {
    const entries = [paxHeader(1, 'g'), tarEntry('s/', '', '5'), tarEntry('s/big.in', Buffer.alloc(2 * MIB, 'x'))];
    const reply = await send(tgz(entries, paxHeader(90), tarEntry('s/large.out', large)), [small, 'small.out']);
    const { outputs } = await ada.verdictOf(reply);
    expect(outputs.map(({ verdict }) => verdict)).toEqual(['accepted', 'accepted']);
  });

  const withInput = (name) => tgz(tarEntry('big.in', Buffer.alloc(2 * MIB)), tarEntry(name, '1'));
  const withSkipped = (name) => tgz(skippedEntries(250), tarEntry(name, '1'));
  const HEADERS = /all\.tar\.gz describes a file at more length than the limit of 64 KiB or 100 attributes/;
  it.each([
    ['a global header of 300,000 keys', [tgz(paxHeader(300_000, 'g'), skippedEntries(2000))], HEADERS],
    ['a global header of 101 keys', [tgz(paxHeader(101, 'g'), skippedEntries(1))], HEADERS],
    ['headers that no entry follows', [tgz(Array(5000).fill(paxHeader(1)))], HEADERS],
    ['too many skipped entries', [tgz(skippedEntries(400), tarEntry('small.out', '1'))], /more files than the limit/],
    ['too many skipped entries in all', [withSkipped('small.out'), withSkipped('large.out')], /more files than/],
    ['too many skipped bytes in all', [withInput('small.out'), withInput('large.out')], /big\.in .* 3 MiB in all/],
  ])('are refused for %s, and leave nothing behind', async (_what, files, message) => {
    const { status, text } = await send(...files);
    expect([status, text, leftovers()]).toEqual([413, expect.stringMatching(message), []]);
  });

  it('are refused if a tar is cut short', async () => {
    const { status, text } = await send([gzipSync(tarEntry('large.out', large).subarray(0, 9000)), 'cut.tgz']);
    expect([status, text, leftovers()]).toEqual([400, expect.stringContaining('cut.tgz cannot be unpacked'), []]);
  });

  it("are refused in the contestant's language", async () => {
    const headers = { origin: site.url, 'accept-language': 'de' };
    const files = [await zipOf({ 'small.out': Buffer.alloc(2 * MIB) }), 'a.zip'];
    const { status, text } = await ada.post('/contests/cup/problems/sahara/submissions', multipart({ files }), headers);
    expect([status, text]).toEqual([413, expect.stringMatching(/small\.out in a\.zip ist größer .* 1 MiB/)]);
  });

  it("are not unpacked into the disk's reserve", async () => {
    const blobs = new DiskBlobs(scratchFolder());
    const sizeOf = (name) => statSync(join(blobs.temporaryFolder, name)).size;
    const free = () => readdirSync(blobs.temporaryFolder).reduce((left, name) => left - sizeOf(name), 20 * MIB);
    const smallDisk = vi.spyOn(fs, 'statfsSync').mockImplementation(() => ({ bavail: free(), bsize: 1 }));
    syncBuiltinESMExports();
    onTestFinished(() => {
      smallDisk.mockRestore();
      syncBuiltinESMExports();
    });
    const unpack = (bytes) =>
      Staging.during(blobs, async (staging) => {
        const archives = [await staging.add('a.gz', [gzipSync(Buffer.alloc(bytes))])];
        const limits = { fileBytes: 100 * MIB, totalBytes: 100 * MIB, files: 1 };
        return outputsParser.run({ archives, plain: [], limits }, staging);
      });
    expect(await unpack(3 * MIB)).toMatchObject([[{ size: 3 * MIB }]]);
    await expect(unpack(5 * MIB)).rejects.toMatchObject({ status: 507, code: 'disk-full' });
    expect(free()).toBe(20 * MIB);
  });
});

describe("a setter's package", () => {
  it('may have 40,000 anchors and aliases', async () => {
    expect((await importing(withAliases(40_000))).status).toBe(202);
  });

  it('gets from each alias the latest anchor of its name, merges too', async () => {
    const yaml = 'source: &a First\nlicense: &a unknown\nextra: &b {name: *a}\n<<: *b\n';
    expect((await read({ 'problem.yaml': yaml })).title).toBe('unknown');
  });

  it.each([
    ['45,000 test cases in groups of their own', withGroups(45_000), 413, /more test cases than the limit of 20000/],
    [
      'aliases that multiply',
      withProblemYaml(`a0: &a0 x\n${repeated(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`),
      400,
      /aliases repeat more than the limit/,
    ],
    ['a million brackets', withProblemYaml(`a: ${'['.repeat(1e6)}`), 400, /line 2: the settings are nested too deeply/],
    ['an alias before its anchor', withProblemYaml('a: *b\nb: &b 1\n'), 400, /line 2: \*b has no &b before it/],
    [
      'a long setting for each of many test cases',
      {
        ...withProblemYaml(''),
        'data/secret/testdata.yaml': `input_validator_flags: ${'x'.repeat(900_000)}`,
        ...Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`data/secret/${n}.in`, '1\n'])),
        ...Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`data/secret/${n}.ans`, '1\n'])),
      },
      413,
      /Reading the package passes the limit of 32 MiB of text/,
    ],
  ])('is refused for %s', async (_what, files, status, message) => {
    const reply = await importing(files);
    expect([reply.status, reply.text, leftovers()]).toEqual([status, expect.stringMatching(message), []]);
  });
});

describe("a parser's process", () => {
  const render = (parser, text) =>
    runParser(
      app,
      parser,
      { format: 'markdown', text, addresses: new Map() },
      { lane: 'statements', asker: { group: 'a', member: 'a', client: null } },
    );

  it.each([
    [{ seconds: 0.01 }, 'limit of 0.01 s'],
    [{ seconds: 100, memoryMib: 32 }, 'limit of 32 MiB of memory'],
  ])('is ended at a cap of %o, and the next task gets another', async (cap, message) => {
    await expect(render({ ...statementParser, ...cap }, ENDLESS_FORMULA)).rejects.toThrow(message);
    expect((await render(statementParser, '*a*')).html).toContain('<em>a</em>');
  });

  it('takes one slot for an owner, and ends when its client leaves', async () => {
    const leaving = new AbortController();
    const body = await zipOf(withGroups(19_000));
    const slow = (n) =>
      fetch(`${site.url}/api/v1/problems`, {
        method: 'POST',
        headers: { authorization: `Bearer ${admin.token}` },
        body: multipart({ package: [body, `slow${n}.zip`] }),
        signal: leaving.signal,
      }).catch(() => 'left');
    const imports = [1, 2, 3].map(slow);
    await expect.poll(() => parserLanesInUse(app)[0]?.waiting, { interval: 1 }).toBe(2);
    expect(holders()).toEqual([
      { group: 'admin', member: 'admin', activity: 'reading a package', since: expect.any(Number) },
    ]);
    leaving.abort();
    expect(await Promise.all(imports)).toEqual(['left', 'left', 'left']);
    await expect.poll(holders).toEqual([]);
    await expect.poll(leftovers).toEqual([]);
    expect(app.db.column("SELECT slug FROM problems WHERE slug LIKE 'slow%'")).toEqual([]);
  });
});

it("a contestant's small zip does not wait for the slots of other lanes", async () => {
  let release;
  const promise = new Promise((resolve) => {
    release = resolve;
  });
  const held = ['large archives', 'statements', 'imports'].flatMap((lane) =>
    ['a', 'b', 'c'].map((group) =>
      inSlot(app, lane, { group, member: group, activity: '' }, new AbortController().signal, () => promise),
    ),
  );
  expect((await send([await zipOf({ 'small.out': '1. FREE' }), 'a.zip'])).status).toBe(202);
  expect(holders()).toHaveLength(9);
  release();
  await Promise.all(held);
});
