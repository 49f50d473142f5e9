import assert from 'node:assert/strict';
import { call, json, steadilyDuring } from './http.ts';
import { outputFor, TEST } from './outputs.ts';
import { CONTEST, PROBLEMS } from './seed.ts';

const BOUNDARY = 'linejudge-bench';
const ROWS_ON_A_PAGE = 50;

export const problemPath = (turn: number) => `${CONTEST}/problems/${PROBLEMS[turn % PROBLEMS.length]}`;

export function formWith(output: string | Buffer, test = TEST): Buffer {
  const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${test}"; filename="main.out"\r\n\r\n`;
  return Buffer.concat([head, output, `\r\n--${BOUNDARY}--\r\n`].map((part) => Buffer.from(part)));
}

export function post(url: string, person, path: string, body: Buffer, isNew = false) {
  const headers = { ...person.api, 'content-type': `multipart/form-data; boundary=${BOUNDARY}` };
  return json(`${url}/api/v1${path}/submissions`, { method: 'POST', headers, body, status: 202, isNew });
}

let serial = 0;

/** The next contestant sends a file that nobody has sent before. Every other one is wrong. */
export async function upload({ url, others, isNew }, chosen = {}) {
  serial += 1;
  const {
    person = others[serial % others.length],
    path = problemPath(serial >> 1),
    verdict = serial % 2 ? 'accepted' : 'wrong-answer',
  } = chosen;
  const { id, repeated } = await post(url, person, path, formWith(outputFor(verdict, serial)), isNew);
  assert(!repeated, 'An upload was taken for a repeat.');
  return { id, person, verdict };
}

export async function checkVerdict({ url, isNew }, { id, person, verdict }) {
  const judged = await json(`${url}/api/v1/submissions/${id}?wait=60`, { headers: person.api, isNew });
  assert.equal(judged.verdict, verdict, `Submission ${id} should be ${verdict}, but is ${judged.verdict}.`);
}

export function whileVerdictsArrive(site, main: () => unknown) {
  return steadilyDuring(50, async () => checkVerdict(site, await upload(site)), main);
}

const isWhole = (html: string) => html.endsWith('</html>\n');

export const PAGES = {
  scoreboard: {
    path: () => `${CONTEST}/scoreboard`,
    isRight: (html: string) =>
      isWhole(html) && html.includes('<tr class="own">') && html.split('<td class="rank">').length > ROWS_ON_A_PAGE,
  },
  problem: {
    path: problemPath,
    isRight: (html: string) => isWhole(html) && html.includes('TRAPPED') && html.includes(`id="upload-${TEST}"`),
  },
};

export async function visit({ url }, headers, page, turn: number): Promise<string> {
  const { text } = await call(url + page.path(turn), { headers });
  assert(page.isRight(text), `${page.path(turn)} is not the page expected.`);
  return text;
}

/** How long these pages take, asked for 100 times a second while `main` runs. */
export async function pageTimesDuring(site, main: () => unknown, pages = Object.values(PAGES)) {
  const { others } = site;
  const browse = (turn: number) =>
    visit(site, others[turn % others.length].browser, pages[turn % pages.length], turn >> 1);
  // A first view renders its statement, which is no part of what is measured.
  for (let turn = 0; turn < 2 * PROBLEMS.length; turn++) await browse(turn);
  return steadilyDuring(100, browse, main);
}
