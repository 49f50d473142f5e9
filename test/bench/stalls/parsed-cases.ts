// What is unpacked or parsed for each role, at its limit and past it.

import { gzipSync } from 'node:zlib';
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
} from '../../support/awkward-files.ts';
import { multipart } from '../../support/client.ts';
import { zipOf } from '../../support/zip.ts';
import { CONTEST } from '../contest/seed.ts';
import { contestantsScript, organisersScript, posting, sending, setter, settersScript } from './senders.ts';

const MIB = 2 ** 20;
const PACKAGE_FILES = 20_000;
const ZIPS = '/admin/problems/many/test-archive';

/** Deflating thousands of files at once takes gigabytes. */
const storedZip = (files) => zipOf(files, { compress: false });

const outputs = (...archives: Buffer[]) =>
  posting(`/api/v1${CONTEST}/problems/p1/submissions`, contestantsScript, {
    files: archives.map((archive) => [archive, 'all.tar.gz']),
  });
const tgz = (...entries) => gzipSync(tarOf(...entries));

/** Gzips may follow one another, which spares packing the same zeros again and again. */
function withInput(mebibytes: number) {
  const header = tarEntry('big.in', Buffer.alloc(mebibytes * MIB)).subarray(0, 512);
  return Buffer.concat([gzipSync(header), ...Array(mebibytes).fill(gzipSync(Buffer.alloc(MIB))), tgz(OUTPUT)]);
}
const OUTPUT = tarEntry('main.out', '1');
const LARGE_INPUT = withInput(300);

let imports = 0;
async function importing(files) {
  const zip = await storedZip(files);
  return async (site) =>
    (await posting('/api/v1/problems', settersScript, { package: [zip, `i${++imports}.zip`] }))(site);
}
const manyFiles = (count: number, pathOf: (n: number) => string) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), '1\n']));
const testFile = (n: number) => `${n >> 1}.${n % 2 ? 'ans' : 'in'}`;

const testZip = async (files) => posting(ZIPS, setter, { archive: [await storedZip(files), 'tests.zip'] });
const fullZip = await storedZip(manyFiles(PACKAGE_FILES, (n) => `zipped${testFile(n)}`));

/** Sends the largest zip of test cases, and then the request that `next` makes of its page's address. */
const afterFullZip = (next) => async (site) => {
  const { headers } = await fetch(site.url + ZIPS, {
    method: 'POST',
    headers: { origin: site.url, ...setter(site) },
    body: multipart({ archive: [fullZip, 'tests.zip'] }),
    redirect: 'manual',
  });
  return next(headers.get('location'))(site);
};
const correcting = (page: string) =>
  sending('POST', page, {
    who: setter,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: 'action=correct&inputs=*.in&answers=*.ans&become=sample&prefix=a',
  });

const statement = (format: string, text: string) =>
  posting('/admin/problems/many/statement', setter, { title: 'Many', format, statement: text });
const roster = (content: string | Buffer) =>
  posting(`/api/v1${CONTEST}/rosters`, organisersScript, { roster: [content, 'roster.csv'] });
const people = (count: number, name: string) =>
  `name,id,school\n${repeated(count, (n) => `${name} ${n},${n},${'School '.repeat(10)}\n`)}`;

export const PARSED_CASES = [
  ['Tar: 20,000 entries of 100 PAX keys', 400, await outputs(tgz(skippedEntries(20_000, 100)))],
  ['Tar: 20,001 entries', 413, await outputs(tgz(skippedEntries(20_001)))],
  ['Tar: 300,000 global PAX keys', 413, await outputs(tgz(paxHeader(300_000, 'g'), skippedEntries(2000)))],
  ['Tar: headers without an entry', 413, await outputs(tgz(paxHeader(5000, 'g'), Array(9000).fill(paxHeader(1))))],
  ['Tar: three inputs of 300 MiB', 400, await outputs(...Array(3).fill(LARGE_INPUT))],
  ['Tar: four inputs of 300 MiB', 413, await outputs(...Array(4).fill(LARGE_INPUT))],
  ['Gzip: 5,000 of them', 400, await outputs(...Array(5000).fill(gzipSync('1'.repeat(4000))))],
  ['Zip: 20,000 skipped entries', 400, await outputs(await storedZip(manyFiles(20_000, (n) => `${n}.in`)))],
  ['Zip: 20,001 of them', 413, await outputs(await storedZip(manyFiles(20_001, (n) => `${n}.in`)))],

  ['Package: 40,000 aliases', 202, await importing(withAliases(40_000))],
  ['Package: YAML past 1 MiB', 413, await importing(withAliases(80_000))],
  ['Package: YAML of brackets', 400, await importing(withProblemYaml(`a: ${'['.repeat(MIB - 100)}`))],
  ['Package: 45,000 groups', 413, await importing(withGroups(45_000))],
  [
    'Package: 20,001 files',
    413,
    await importing({ ...withProblemYaml(''), ...manyFiles(PACKAGE_FILES - 2, testFile) }),
  ],

  ['Test zip: 20,000 files and its page', 200, afterFullZip((page) => sending('GET', page, { who: setter }))],
  ['Test zip: correcting them all', 303, afterFullZip(correcting)],
  ['Test zip: 20,001 files', 413, await testZip(manyFiles(PACKAGE_FILES + 1, testFile))],
  ['Test zip: the longest names', 303, await testZip(manyFiles(PACKAGE_FILES, (n) => `${'in_'.repeat(95)}${n}`))],

  ['Roster: 50,000 full rows', 201, await roster(people(50_000, 'Ada'))],
  ['Roster: the same in a code page', 201, await roster(Buffer.from(people(50_000, 'Zoë'), 'latin1'))],
  ['Roster: 50,001 rows', 400, await roster(people(50_001, 'Ada'))],
  ['Roster: past 8 MiB', 413, await roster(people(100_000, 'Ada'))],

  ['Statement: the longest Markdown', 303, await statement('markdown', '*a* '.repeat(50_000))],
  ['Statement: the longest LaTeX', 303, await statement('latex', '\\emph{a}\n\n'.repeat(20_000))],
  ['Statement: the longest HTML', 303, await statement('html', '<b>a</b>'.repeat(25_000))],
  ['Statement: a character longer', 400, await statement('markdown', 'a'.repeat(200_001))],
  ['Statement: an endless formula', 413, await statement('markdown', ENDLESS_FORMULA)],
];

/** These must come late, since the worker goes on preparing their test cases. */
export const LARGE_IMPORTS = [
  ['Package: 10,001 groups', 400, await importing(withGroups(10_001))],
  ['Package: 10,000 groups', 202, await importing(withGroups(10_000))],
];
