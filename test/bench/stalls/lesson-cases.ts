// What teaching brings in: pupils' names, hints, editorials, starters, puzzles and guesses.

import { CONTEST } from '../contest/seed.ts';
import { admin, adminsScript, contestant, contestantsScript, file, form, posting, sending, setter } from './senders.ts';

const PROBLEM = '/admin/problems/many';
const PLAYED = '/contests/wide/problems/many';
const MIB = 2 ** 20;

const lesson = (pasted: string) =>
  form('/admin/new-lesson', `${new URLSearchParams({ name: 'Lesson', problems: 'sahara', pasted })}`, admin);
const names = (nameOf: (n: number) => string) =>
  Array.from({ length: 10_000 }, (_, n) => nameOf(n))
    .join('\n')
    .slice(0, 20_000);

const hints = (text: string) =>
  posting(`${PROBLEM}/hints`, setter, {
    language: 'en',
    ...Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`hint-${n + 1}`, text])),
  });
const editorial = (text: string) => posting(`${PROBLEM}/editorial`, setter, { language: 'en', editorial: text });
const code = (length: number) => `\`\`\`python\n${'a=(1,'.repeat(length / 5 - 3)}\n\`\`\``;

async function openAllHints(site) {
  for (let n = 0; n < 20; n++) await sending('POST', `/api/v1${PLAYED}/hints`, { who: contestantsScript })(site);
  return sending('GET', PLAYED, { who: contestant })(site);
}

let puzzles = 0;
const puzzle = (answers: string) => async (site) => {
  const slug = `puzzle${++puzzles}`;
  return (await posting('/admin/new-puzzle', setter, { slug, title: slug, statement: '?', answers }))(site);
};
const longAnswers = (count: number) =>
  Array.from({ length: count }, (_, n) => `${n}${'\u0301\u0323'.repeat(98)}`).join('\n');

async function addPuzzleContest(site) {
  const contest = { slug: 'hunt', name: 'Hunt', rule: 'points', start: new Date().toISOString(), end: null };
  const body = JSON.stringify({ ...contest, problems: ['puzzle1'] });
  return sending('POST', '/api/v1/contests', { who: adminsScript, body })(site);
}

const tryOutput = (output: Buffer) =>
  posting(`${PROBLEM}/try-output`, setter, { test: '1', output: [output, 'a.out'] });

export const LESSON_CASES = [
  ['Hints: 20 of the longest, all code', 303, await hints(code(10_000))],
  ['Hints: a longer one', 400, await hints('a'.repeat(10_001))],
  [
    'Hints: turning them on',
    200,
    sending('PATCH', '/api/v1/contests/wide', { who: adminsScript, body: '{"hints":true}' }),
    1,
  ],
  ['Hints: opening them all', 200, openAllHints, 1],
  ['The longest editorial, all code', 303, await editorial(code(200_000))],
  ['Their page', 200, sending('GET', `${PROBLEM}/hints`, { who: setter })],
  [
    'A starter of comments',
    303,
    form(`${PROBLEM}/try/starters`, `javascript=&python=${'%23+'.repeat(16_000)}`, setter),
  ],
  ['A puzzle: 100 long answers', 303, puzzle(longAnswers(100))],
  ['A puzzle: 101 answers', 400, puzzle(longAnswers(101))],
  ['A contest with it', 201, addPuzzleContest, 1],
  [
    'A guess of 1 MiB',
    413,
    file('/api/v1/contests/hunt/problems/puzzle1/submissions', 'answer', '\u0301'.repeat(MIB / 2), contestantsScript),
  ],
  [
    'A long note',
    400,
    file(`/api/v1${CONTEST}/problems/p1/submissions?note=${'a'.repeat(15_000)}`, 'main', '1', contestantsScript),
  ],
  ['Trying an output of 200 MiB', 200, await tryOutput(Buffer.alloc(200 * MIB, '1\r\n'))],
];

/** These come last, since the worker goes on making each pupil's inputs. */
export const LESSON_STARTS = [
  ['A lesson: 20,000 characters of names', 303, lesson(names((n) => `P ${n}`))],
  ['A lesson: 10,000 namesakes', 303, lesson(names(() => 'A'))],
  ['A lesson: more names', 400, lesson('A'.repeat(20_001))],
];
