import { CONTEST } from '../contest/seed.ts';
import {
  contestant,
  contestantsScript,
  endContest,
  file,
  form,
  organisersScript,
  pipelined,
  raw,
  sending,
  setter,
} from './senders.ts';

const API = '/api/v1';
/** Just within the limits on a request's head, on a form or JSON, and on a roster. */
const HEAD = 15_000;
const BODY = 65_000;
const ROSTER = 8 * 2 ** 20 - 100;

const filled = (piece: string, bytes: number) => piece.repeat(Math.floor(bytes / Buffer.byteLength(piece)));
const numbered = (count: number, piece: (index: number) => string, between: string) =>
  Array.from({ length: count }, (_, index) => piece(index)).join(between);
/** Normalising sorts these, which is quadratic in some libraries. */
const accents = (bytes: number) => `a${filled('\u0301', bytes / 2)}${filled('\u0323', bytes / 2)}`;

const get = (path: string, headers = {}, who = undefined) => sending('GET', path, { headers, who });
const json = (path: string, body: string, who = undefined) => sending('POST', API + path, { body, who });
const roster = (text: string) => file(`${API}${CONTEST}/rosters`, 'roster', text, organisersScript);
const preview = (format: string, statement: string) =>
  form('/admin/statement-preview', `${new URLSearchParams({ format, statement, problem: '' })}`, setter);

const inChunksOfAByte = (bytes: number) =>
  raw(
    `POST ${API}/tokens HTTP/1.1\r\nHost: x\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n${'1\r\n \r\n'.repeat(bytes)}0\r\n\r\n`,
  );

const BOARD = `${CONTEST}/scoreboard`;
const PROBLEM = `${CONTEST}/problems/p1`;
const QUESTIONS = `${CONTEST}/questions`;

/** What is sent, the status that it must get, and how to send it. */
export const CASES = [
  ['A query of 2,000 names', 200, get(`${BOARD}?page=2&${numbered(2000, (n) => `k${n}=1`, '&')}`, {}, contestant)],
  ['One query name 1,500 times', 400, get(`${API}${BOARD}?${filled('limit=1&', HEAD)}`)],
  ['A query of broken escapes', 200, get(`/sign-in?next=${filled('%e0%', HEAD)}`)],
  ['A search of accents', 200, get(`${BOARD}?search=${encodeURIComponent(accents(4800))}`)],
  ['A search that matches everybody', 200, get(`${BOARD}?search=e&page=20`)],
  ['The last page of a list', 200, get(`${CONTEST}/submissions?page=9999999`, {}, contestant)],
  ['A path of slashes', 404, get(`/contests${filled('/a', HEAD)}`)],
  ['A long name of a test case', 404, get(`${PROBLEM}/tests/${filled('1a', HEAD)}/input`, {}, contestant)],
  ['Thousands of cookies', 200, get('/', { cookie: numbered(1500, (n) => `c${n}=%e`, ';') })],
  ['Cookies with no values', 200, get('/', { cookie: `${filled(';', HEAD)}=` })],
  ['A token of blanks', 401, get(`${API}${PROBLEM}`, { authorization: `Bearer${filled(' ', HEAD)}\t.` })],
  ['Thousands of accepted types', 303, get('/account', { accept: filled('a/b;q=1;"x,', HEAD) })],
  [
    'Thousands of ranges',
    200,
    get('/static/site.css', { range: `bytes=${numbered(1400, (n) => `${2 * n}-${2 * n}`, ',')}` }),
  ],
  ['Thousands of tags', 200, get('/static/site.css', { 'if-none-match': filled('"a", ', HEAD) })],
  ['A long origin', 403, sending('POST', '/sign-in', { headers: { origin: `http://xn--${filled('a', HEAD)}-9` } })],
  [
    'A form of 2,000 fields',
    400,
    form(
      '/register',
      numbered(1999, (n) => `field${n}=%e0%`, '&'),
    ),
  ],
  [
    'One form field 2,000 times',
    400,
    form(
      '/register',
      numbered(1999, () => 'name=a', '&'),
    ),
  ],
  ['A form of brackets', 400, form('/register', `name${filled('[a]', BODY)}=1`)],
  ['A form of ampersands', 413, form('/sign-in', filled('&', BODY))],
  ['A name of accents', 400, form('/register', `name=${accents(BODY)}`)],
  ['A name of blanks and markup', 400, form('/register', `name=x${filled(' <', BODY)}`)],
  ['JSON nested 32,000 deep', 400, json('/tokens', `{"username":${filled('[', BODY / 2)}${filled(']', BODY / 2)}}`)],
  ['JSON of 6,000 names', 400, json('/tokens', `{${numbered(6000, (n) => `"k${n}":1`, ',')}}`)],
  [
    'JSON in UTF-7',
    415,
    sending('POST', `${API}/tokens`, {
      headers: { 'content-type': 'a/b; charset=utf-7' },
      body: filled('+AGE-', BODY),
    }),
  ],
  ['A body sent a byte to a chunk', 'closed', inChunksOfAByte(BODY)],
  ['The same, far past the limit', 'closed', inChunksOfAByte(2_000_000)],
  [
    'The same, to a page that reads none',
    'closed',
    raw(
      `GET / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n${'1\r\n \r\n'.repeat(2_000_000)}0\r\n\r\nGET / HTTP/1.0\r\n\r\n`,
    ),
  ],
  ['A password of accents', 401, json('/tokens', JSON.stringify({ username: 'team1', password: accents(396) }))],
  ['A question of blanks', 400, json(QUESTIONS, JSON.stringify({ text: `a${filled(' ', BODY)}b` }), contestantsScript)],
  ['The longest question', 201, json(QUESTIONS, JSON.stringify({ text: filled('<', 2000) }), contestantsScript)],
  ['A problem, unseen before', 200, get(`${CONTEST}/problems/p2`, {}, contestant)],
  ['All of its inputs', 200, get(`${PROBLEM}/inputs.zip`, {}, contestant)],
  ['The most rows of a scoreboard', 200, get(`${API}${BOARD}?limit=1000`)],
  ["The API's description", 200, get(`${API}/openapi.json`)],
  ['1,000 pipelined searches', 'closed', pipelined(1000, (turn) => `${BOARD}?search=${turn}`)],
  [
    'The same, each with a body',
    'closed',
    pipelined(1000, (turn) => `${BOARD}?search=${turn}`, 'Content-Length: 1\r\n\r\nx'),
  ],
  ['30 pipelined scoreboards', 'closed', pipelined(30, () => `${API}${BOARD}?limit=1000`)],
  ['5,000 tiny pipelined requests', 'closed', pipelined(5000, () => '/')],

  ['Roster: one row of commas', 400, roster(filled(',', ROSTER))],
  ['Roster: rows of commas', 201, roster(`name\nAda\n${filled(`${filled(',', 32_000)}\n`, ROSTER)}`)],
  ['Roster: rows of tiny cells', 201, roster(`name\n${filled(`${filled('a,', 32_000)}\n`, 2 ** 20)}`)],
  ['Roster: empty lines', 400, roster(`name\n${filled('\n', ROSTER)}`)],
  ['Roster: one open quote', 400, roster(`name\n"${filled('a\n', ROSTER)}`)],
  [
    'Roster: brackets and accents',
    201,
    roster(`name,${filled('(', 32_000)}\n${filled(`${accents(32_000)}\n`, 2 ** 22)}`),
  ],
  ['Roster: 50,000 namesakes', 201, roster(`name\n${'Ada\n'.repeat(50_000)}`)],
  ['Statement: a repeated macro', 413, preview('markdown', `$\\def\\a{${filled('x', 2000)}}${filled('\\a', 1980)}$`)],
  [
    'Statement: nested styles',
    413,
    preview('latex', '\\textbf{'.repeat(35) + filled('a\n\n', 199_000) + '}'.repeat(35)),
  ],

  ['Ending the contest', 200, endContest(organisersScript)],
  ['Its results as CSV', 200, get(`${CONTEST}/results.csv`)],
  ['Its results as JSON', 200, get(`${CONTEST}/results.json`)],
];
