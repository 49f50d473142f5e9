import { describe, expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const CHECKER = `const { readFileSync } = require('fs');
const [output, answer] = [0, process.argv[3]].map((file) => readFileSync(file, 'utf8').trim());
process.exit([answer, '-7'].includes(output) ? 42 : 43);`;

const site = await judgeForFile();
const tests = { t: { input: 'Which season?', answer: 'été 2048' } };
await makeProblem(site, 'compared', {}, tests);
await makeProblem(site, 'checked', { checker: [CHECKER, 'checker.js'] }, tests);
await site.newContest('quiz', ['compared', 'checked']);
const ada = await site.admin.newContestant('ada');
const typed = async (problem, text) => (await ada.verdictOf(await ada.send(`quiz/${problem}`, { t: text }))).verdict;

describe.each(['compared', 'checked'])('a typed answer that is %s', (problem) => {
  it.each([
    ['été ٢٠٤٨\u202c', 'presentation-error'],
    ['Été 2048', 'presentation-error'],
    ['été ٢٠٤٩', 'wrong-answer'],
  ])('%j gets %s', async (text, verdict) => expect(await typed(problem, text)).toBe(verdict));
});

it('a checker’s other right answer costs no try with a full-width minus', async () =>
  expect(await typed('checked', '\uff0d7')).toBe('presentation-error'));
