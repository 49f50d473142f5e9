// What a setter or an organiser stores as it is, and all that is done to a problem with the most test cases.

import { multipart } from '../../support/client.ts';
import { until } from '../../support/command.ts';
import { makeProblem } from '../../support/problems.ts';
import { zipOf } from '../../support/zip.ts';
import { json } from '../contest/http.ts';
import { CONTEST } from '../contest/seed.ts';
import { form, organiser, posting, sending, setter, settersScript } from './senders.ts';

const MIB = 2 ** 20;
const MAX_TEST_CASES = 10_000;
const PAGE = '/admin/problems/largest';
const API = '/api/v1/problems/largest';

const lines = (bytes: number) => Buffer.alloc(bytes, '1\r\n');
const files = (count: number, bytes: number, type: string) =>
  Array.from({ length: count }, (_, index) => [lines(bytes), `file${index}.${type}`]);

const fullZip = await zipOf(
  Object.fromEntries(
    Array.from({ length: MAX_TEST_CASES }, (_, n) => ['in', 'ans'].map((type) => [`${n}.${type}`, `${n}\n`])).flat(),
  ),
  { compress: false },
);

/** The hold is measured until the worker has done all that follows from the request. */
const settled = (send) => async (site) => {
  const status = await send(site);
  const isIdle = async () => (await json(`${site.url}/healthz`)).ready && !(await isPreparing(site));
  await until('the test cases', isIdle, 600_000);
  return status;
};

async function isPreparing(site) {
  const { status, body } = await site.setter.client.api('GET', '/problems/largest/rejudge');
  return status === 200 && ['preparing', 'judging'].includes(body.state);
}

async function addFullZip(site) {
  const { client } = site.setter;
  await makeProblem({ admin: client }, 'largest', {});
  const { headers } = await client.post(`${PAGE}/test-archive`, multipart({ archive: [fullZip, 'tests.zip'] }));
  return form(headers.get('location'), 'action=add', setter)(site);
}

let edits = 0;
const editAll = (query: string, fields) => (site) =>
  sending('PATCH', `${API}/tests${query}`, { who: settersScript, body: JSON.stringify({ all: true, ...fields() }) })(
    site,
  );
const discard = async (site) => {
  const { body } = await site.setter.client.api('GET', '/problems/largest/rejudge');
  return sending('DELETE', `${API}/rejudge/${body.id}`, { who: settersScript })(site);
};
const get = (path: string, who = setter) => sending('GET', path, { who });
const editTest = (input: Buffer) =>
  posting('/admin/problems/many/tests/0', setter, { input: [input, 'a.in'], answer: ['1\n', 'a.ans'] });
const picture = (bytes: number) => posting(`/admin${CONTEST}/picture`, organiser, { picture: [lines(bytes), 'a.svg'] });
const statement = (parts) => posting('/admin/problems/many/statement', setter, { title: 'Many', ...parts });
const rules = (parts) => posting('/api/v1/problems/largest/rules?draft=keep', settersScript, parts);

export const AUTHORING_CASES = [
  ['A picture of 8 MiB', 303, await picture(8 * MIB)],
  ['A larger picture', 413, await picture(8 * MIB + 1)],
  ['Figures of 128 MiB', 303, await statement({ figures: files(4, 32 * MIB, 'svg') })],
  ['51 figures', 413, await statement({ figures: files(51, 10, 'svg') })],
  ['An attachment of 256 MiB', 303, await statement({ attachments: files(1, 256 * MIB, 'csv') })],
  ['An input of 256 MiB', 303, await editTest(lines(256 * MIB))],
  ['A larger input', 413, await editTest(lines(256 * MIB + 1))],
  ['10,000 test cases: adding them', 303, settled(addFullZip), 1],
  ['Their page', 200, get(PAGE)],
  ['Their list', 200, get(`${API}/tests`, settersScript)],
  ['Their package', 200, get(`${API}/package.zip`, settersScript)],
  [
    'One more',
    400,
    await posting(`${API}/tests`, settersScript, { name: 'a', input: ['1', 'a.in'], answer: ['1', 'a'] }),
  ],
  ['New points for all', 202, settled(editAll('', () => ({ points: `${++edits + 1}` })))],
  ['Their revisions', 200, get(`${API}/revisions`, settersScript)],
  ['Removing all, in a draft', 202, settled(editAll('?draft=keep', () => ({ action: 'remove' }))), 1],
  ['That draft', 200, get(`${PAGE}/rejudge`)],
  ['Discarding it', 204, discard, 1],
  ['Programs of 128 MiB', 202, await rules({ solver: [[lines(32 * MIB), 'a.cpp'], ...files(3, 32 * MIB, 'h')] })],
  ['A larger program', 413, await rules({ solver: [lines(32 * MIB + 1), 'a.cpp'] })],
  ['Discarding them', 204, discard, 1],
  ['Verifying all', 303, form(`${PAGE}/verify`, '', setter), 1],
  ['Deleting the problem', 303, form(`${PAGE}/delete`, '', setter), 1],
];
