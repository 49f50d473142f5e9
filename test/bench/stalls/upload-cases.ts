import { gzipSync } from 'node:zlib';
import { ADMIN_PASSWORD, Client, multipart } from '../../support/client.ts';
import { importProblem } from '../../support/problems.ts';
import { zipOf } from '../../support/zip.ts';
import { CONTEST } from '../contest/seed.ts';
import { contestant, contestantsScript, file, latestSubmission, sending } from './senders.ts';

const FILES = 5000;
const OUTPUT_BYTES = 200 * 2 ** 20;
const FEW = `/api/v1${CONTEST}/problems/p1/submissions`;
const MANY = '/contests/wide/problems/many';

const numbered = (entry) => Object.fromEntries(Array.from({ length: FILES }, (_, index) => entry(index)));

/** A problem with as many test cases as one upload can answer. */
export async function addWideContest({ url, setter }) {
  const admin = await Client.signedIn(url, 'admin', ADMIN_PASSWORD);
  await importProblem({ admin: setter.client }, 'many', {
    'problem.yaml': 'name: Many',
    ...numbered((n) => [`data/secret/${n}.in`, `the input of test case ${n}\n`]),
    ...numbered((n) => [`data/secret/${n}.ans`, `${n}\n`]),
  });
  const contest = { slug: 'wide', name: 'Wide', rule: 'points', start: new Date().toISOString(), end: null };
  await admin.api('POST', '/contests', { ...contest, problems: ['many'], submissionsPerMinute: 1000 });
}

/** Sends what `make` makes, which differs each time, and waits for any verdict. */
const upload = (path: string, make) => {
  let turn = 0;
  return async (site) => {
    const status = await file(path, 'files', await make(++turn), contestantsScript, 'all.zip')(site);
    await site.untilAllJudged();
    return status;
  };
};
const once = async (path: string, made) => {
  const content = await made;
  return upload(path, () => content);
};

const zips = await Promise.all([1, 2, 3].map((turn) => zipOf(numbered((n) => [`${n}.out`, `${turn} ${n}`]))));
const loose = new Response(multipart({ files: Array.from({ length: FILES }, (_, n) => ['x', `${n}.out`]) }));
const looseType = loose.headers.get('content-type');
const looseBody = Buffer.from(await loose.arrayBuffer());
const slot = (content: Buffer) => async (site) => {
  const status = await file(FEW, 'main', content, contestantsScript)(site);
  await site.untilAllJudged();
  return status;
};

/** Uploads a program with an output, and opens the page that highlights it. Each differs, as such pages are cached. */
function withSource(name: string, code: string) {
  let turn = 0;
  return async (site) => {
    const body = multipart({ main: [`${name} ${++turn}`, 'main.out'], source: [`${turn}${code}`, name] });
    const reply = await fetch(site.url + FEW, { method: 'POST', headers: contestantsScript(site), body });
    return sending('GET', `/submissions/${(await reply.json()).id}`, { who: contestant })(site);
  };
}

export const UPLOAD_CASES = [
  ['5,000 names of 1a1a…', 400, await once(FEW, zipOf(numbered((n) => [`${'1a'.repeat(120)}${n}.out`, 'x'])))],
  ['5,000 names of .out.out…', 400, await once(FEW, zipOf(numbered((n) => [`${n}${'.out'.repeat(900)}`, 'x'])))],
  ['5,000 names of blanks', 400, await once(FEW, zipOf(numbered((n) => [`${n}${' '.repeat(3600)}(x`, 'x'])))],
  ['5,000 names of folders', 400, await once(FEW, zipOf(numbered((n) => [`${'1/'.repeat(1800)}${n}`, 'x'])))],
  ['5,000 names of digits', 400, await once(FEW, zipOf(numbered((n) => [`${'0'.repeat(3600)}x${n}`, 'x'])))],
  ['An output of 200 MiB, packed', 202, slot(gzipSync(Buffer.alloc(OUTPUT_BYTES, '\r')))],
  ['A source of 1 MiB, in short words', 200, withSource('words.py', ' a=1;'.repeat(209_000))],
  ['A source of 1 MiB, in brackets', 200, withSource('brackets.cpp', '(<['.repeat(349_000))],
  ['5,000 outputs in a zip', 202, upload(`/api/v1${MANY}/submissions`, (turn) => zips[(turn - 1) % zips.length])],
  [
    'The same, as loose files',
    202,
    sending('POST', `/api/v1${MANY}/submissions`, {
      who: contestantsScript,
      headers: { 'content-type': looseType },
      body: looseBody,
    }),
  ],
  ['Their problem page', 200, sending('GET', MANY, { who: contestant })],
  ['Their submission', 200, latestSubmission(contestant, contestantsScript)],
  ['Their scoreboard by test case', 200, sending('GET', '/contests/wide/scoreboard/many', { who: contestant })],
  ['Their inputs', 200, sending('GET', `${MANY}/inputs.zip`, { who: contestant })],
];
