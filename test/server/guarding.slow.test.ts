import { request } from 'node:http';
import { connect } from 'node:net';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matchFiles } from '../../common/match-names.ts';
import { Refusal } from '../../server/base/refusal.ts';
import { rankFeed } from '../../server/domain/exports/rank-feed.ts';
import { readFeed } from '../../server/domain/exports/read-feed.ts';
import { renderLatex } from '../../server/domain/problems/latex/render-latex.ts';
import { renderMarkdown } from '../../server/domain/problems/markdown.ts';
import { parseRoster } from '../../server/domain/rosters/parse-roster.ts';
import { multipart, PASSWORD } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile({ LINEJUDGE_BEHIND_PROXY: 'true' });
const { admin } = site;
const ada = await admin.newContestant('ada');
await site.newContest('cup', ['sahara']);

/** A request as a TLS proxy passes it on, for a browser at `address`. */
function throughProxy(path, fields, address, headers = {}) {
  const forwarded = { 'x-forwarded-for': address, 'x-forwarded-proto': 'https', 'x-forwarded-host': 'judge.example' };
  const all = {
    ...forwarded,
    origin: 'https://judge.example',
    'content-type': 'application/x-www-form-urlencoded',
    ...headers,
  };
  return new Promise((resolve) => {
    request(site.url + path, { method: 'POST', headers: all }, (reply) => resolve(reply.resume())).end(
      `${new URLSearchParams(fields)}`,
    );
  });
}
const signIn = async (username, password, address) =>
  (await throughProxy('/sign-in', { username, password }, address)).statusCode;

describe('behind a TLS proxy', () => {
  it('cookies are Secure, HSTS is on, and forms are checked against the public address', async () => {
    const { statusCode, headers } = await throughProxy(
      '/sign-in',
      { username: 'ada', password: PASSWORD },
      '192.0.2.1',
    );
    expect([statusCode, headers['set-cookie'][0]]).toEqual([303, expect.stringContaining('; Secure')]);
    expect([headers['strict-transport-security'], headers['content-security-policy']]).toEqual([
      expect.stringContaining('max-age'),
      expect.stringContaining('upgrade-insecure-requests'),
    ]);
    expect((await throughProxy('/sign-in', {}, '192.0.2.1', { origin: 'https://evil.example' })).statusCode).toBe(403);
  });
});

describe('guessing passwords', () => {
  it('is slowed and then refused, while the victim and the rest of the room sign in', async () => {
    const ROOM = '192.0.2.7';
    await Promise.all(['victim', 'neighbour'].map((name) => admin.newContestant(name)));
    const own = { username: 'victim', password: PASSWORD };
    const cookie = (await throughProxy('/sign-in', own, ROOM)).headers['set-cookie'][1].split(';')[0];
    const guesses = Array.from({ length: 40 }, (_, index) => signIn('victim', `guess ${index}`, ROOM));
    expect(await Promise.any(guesses.map(async (guess) => ((await guess) === 429 ? 429 : Promise.reject())))).toBe(429);

    expect([await signIn('neighbour', PASSWORD, ROOM), await signIn('victim', PASSWORD, '192.0.2.8')]).toEqual([
      303, 303,
    ]);
    expect((await throughProxy('/sign-in', own, ROOM, { cookie })).statusCode).toBe(303);
    const { password: slip } = (await admin.api('POST', '/users/victim/password')).body;
    expect(await signIn('victim', slip, ROOM)).toBe(303);
    expect((await Promise.all(guesses)).filter((status) => status === 401).length).toBeLessThan(25);
  });
});

describe('requests sent without waiting for replies', () => {
  async function statusesOf(paths) {
    const socket = connect(site.port, '127.0.0.1');
    const ask = (path, more = '') => `GET ${path} HTTP/1.1\r\nHost: x\r\n${more}\r\n`;
    socket.write(paths.map((path) => ask(path)).join('') + ask('/', 'Connection: close\r\n'));
    const replies = await socket.toArray().catch(() => []);
    return `${Buffer.concat(replies)}`.match(/(?<=HTTP\/1.1 )\d+/g) ?? [];
  }

  it('are answered in order, unless there are over a hundred', async () => {
    expect(await statusesOf(['/', '/nothing', '/account'])).toEqual(['200', '404', '303', '200']);
    expect((await statusesOf(Array(150).fill('/'))).length).toBeLessThan(100);
  });
});

it('a chunked upload arrives whole', async () => {
  const output = '1. FREE\n'.repeat(200_000);
  const { body, headers } = new Response(multipart({ small: [output, 'small.out'] }));
  const reply = await fetch(`${site.url}/api/v1/contests/cup/problems/sahara/submissions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${ada.token}`, 'content-type': headers.get('content-type') },
    body,
    duplex: 'half',
  });
  expect([reply.status, site.app.db.column('SELECT output_size FROM outputs')]).toEqual([202, [output.length]]);
});

describe('fuzzing', () => {
  const textOf = (...pieces) =>
    fc
      .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 3 })), {
        maxLength: 40,
        size: 'max',
      })
      .map((parts) => parts.join(''));
  const holds = (arbitrary, check, numRuns = 400) =>
    fc.assert(
      fc.asyncProperty(arbitrary, async (value) => void (await check(value))),
      { seed: 7, numRuns },
    );
  const orRefusal = async (work) => {
    try {
      return await work();
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  };

  it('a roster gives rows of text, or a refusal', () =>
    holds(textOf('name', 'username', 'school', ',', ';', '\t', '"', '\n', '=', 'Ada'), async (text) => {
      for (const row of (await orRefusal(() => parseRoster(text)))?.rows ?? [])
        expect(`${row.name}${row.username}`).not.toMatch(/[\n\t]/);
    }));

  it('a roster gives back what a spreadsheet wrote, wherever its slices are cut', () => {
    const cell = textOf(',', ';', '\t', '|', '"', '\n', 'é', '語', '😀', 'Ada').map((text) => `x${text}x`);
    const table = fc.tuple(
      fc.constantFrom(',', ';', '\t', '|'),
      fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 12 }),
    );
    const tidy = (text) =>
      text
        .replace(/[\u200b\ufeff]/g, '')
        .replace(/\s+/g, ' ')
        .normalize();
    return holds(
      table,
      async ([delimiter, people]) => {
        const { rows } = await parseRoster(stringify([['name', 'school'], ...people], { delimiter }));
        expect(rows.map(({ name, affiliation }) => [name, affiliation])).toEqual(
          people.map((cells) => cells.map(tidy)),
        );
      },
      100,
    );
  });

  it('a file name gives one of the test cases, or a fault', () =>
    holds(textOf('small', '1', '01', '.out', '.txt', ' (2)', 'output_', '/', '\\', '-', ' copy'), (path) => {
      const [{ test, fault }] = matchFiles([{ path, slot: null }], ['small', 'small-1', '1']);
      expect(['small', 'small-1', '1'].includes(test)).toBe(fault === null);
    }));

  it('a feed gives whole ranks, or a refusal', () => {
    const value = fc.oneof(fc.constantFrom('1', '2', 'AC', '0:01:00', true, null, 20), fc.jsonValue({ maxDepth: 1 }));
    const keys = [
      'id',
      'team_id',
      'problem_id',
      'submission_id',
      'judgement_type_id',
      'contest_time',
      'solved',
      'penalty_time',
    ];
    const data = fc.record(Object.fromEntries(keys.map((key) => [key, value])), { requiredKeys: ['id'] });
    const event = fc.record({
      type: fc.constantFrom('contest', 'teams', 'problems', 'submissions', 'judgements', '__proto__'),
      data: fc.option(data),
    });
    return holds(fc.array(event, { maxLength: 4 }), async (events) => {
      const ranking = await orRefusal(async () => rankFeed(await readFeed(events.map((one) => JSON.stringify(one)))));
      for (const { rank } of ranking?.rows ?? []) expect(rank).toBeGreaterThanOrEqual(1);
    });
  });

  it('a statement never gives markup that can run or reach out', () => {
    const pieces = [
      '<script>',
      '<img onerror=x>',
      '$',
      '$$',
      '\\href{javascript:x}{',
      '\\url{',
      '\\includegraphics{',
      '\\text{',
      '}',
      '{',
      '[a](',
      '![a](',
      'javascript:x',
      'http://far.example',
      ')',
      '"',
      '\n',
      '\\begin{itemize}',
      '\\item',
      '\\end{itemize}',
    ];
    return holds(textOf(...pieces), (text) => {
      for (const render of [renderMarkdown, renderLatex]) {
        expect(render(text, () => null) ?? '').not.toMatch(
          /<(script|img|style|iframe)|<[^>]* (on\w+=|style="|href="javascript)/i,
        );
      }
    });
  });

  it('a damaged upload or package is taken or refused, and never fails the server', async () => {
    const zip = await zipOf({
      'small.out': '1. FREE\n',
      'problem.yaml': 'name: X\n',
      'data/secret/1.in': '1\n',
      'data/secret/1.ans': '1\n',
    });
    const encoded = new Response(
      multipart({ files: [await zipOf({ 'small.out': '1. FREE\n' }), 'a.zip'], paste: 'x', 'paste-for': 'large' }),
    );
    const form = Buffer.from(await encoded.arrayBuffer());
    const damaged = (bytes, edits) => {
      const copy = Buffer.from(bytes);
      for (const [at, byte] of edits) copy[at % copy.length] = byte;
      return copy;
    };
    await holds(
      fc.array(fc.tuple(fc.nat(5000), fc.nat(255)), { minLength: 1, maxLength: 4 }),
      async (edits) => {
        const headers = { authorization: `Bearer ${ada.token}`, 'content-type': encoded.headers.get('content-type') };
        const replies = await Promise.all([
          fetch(`${site.url}/api/v1/contests/cup/problems/sahara/submissions`, {
            method: 'POST',
            headers,
            body: damaged(form, edits),
          }),
          admin.api(
            'POST',
            '/problems',
            multipart({ package: [damaged(zip, edits), `p${edits.flat().join('')}.zip`] }),
          ),
        ]);
        for (const { status } of replies) expect(status).toBeLessThan(500);
      },
      60,
    );
  });
});
