import { describe, expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin } = site;
const CHECKER = `const fs = require('fs');
  process.exit(fs.readFileSync(0, 'utf8') === fs.readFileSync(process.argv[3], 'utf8') ? 42 : 43);`;
const tests = {
  one: { input: 'the first of the inputs\n1 2\n', answer: '1\n2\n' },
  two: { input: 'the second of the inputs\n3 4\n', answer: '3\n4\n' },
  russian: { input: 'greet', answer: 'Привет\n' },
  french: { input: 'order', answer: 'café\n' },
};
await makeProblem(site, 'compared', {}, tests);
await makeProblem(site, 'checked', { checker: [CHECKER, 'check.js'] }, tests);
const RULES = ['icpc', 'points'];
for (const rule of RULES) await site.newContest(rule, ['compared', 'checked'], { rule });

const asUtf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const PRIVET_1251 = Buffer.from([0xcf, 0xf0, 0xe8, 0xe2, 0xe5, 0xf2, 0x0a]);
let contestants = 0;

describe.each(['compared', 'checked'])('a problem that is %s', (problem) => {
  async function someone() {
    const who = await admin.newContestant(`c${++contestants}`);
    return {
      page: async ({ id }) => (await who.get(`/submissions/${id}`)).text,
      async send(test, output) {
        const [{ id, outputs }] = await Promise.all(
          RULES.map((rule) => who.submit(`${rule}/${problem}`, { [test]: output })),
        );
        return { id, ...outputs[0] };
      },
      async cost(test) {
        const { problems } = (await who.scoreboard('icpc')).find(({ username }) => username === who.username);
        const { tests } = (await who.api('GET', `/contests/points/problems/${problem}`)).body;
        return {
          tries: problems.find((cell) => cell.problem === problem).rejected,
          outputs: 50 - tests.find(({ name }) => name === test).remaining,
        };
      },
    };
  }

  it('charges once for one wrong output, however it is saved', async () => {
    const { send, cost, page } = await someone();
    expect(await page(await send('one', '7\n8\n'))).not.toContain('sent before');
    for (const again of [asUtf16('7\n8\n'), '7\r\n8\r\n', '7 \n8']) {
      expect(await page(await send('one', again))).toContain('sent before');
    }
    expect(await cost('one')).toEqual({ tries: 1, outputs: 1 });
    await send('one', '7 8\n');
    expect(await cost('one')).toEqual({ tries: 2, outputs: 2 });
  });

  it("charges nothing for another test case's input", async () => {
    const { send, cost } = await someone();
    for (const input of [tests.two.input, asUtf16(tests.two.input.replaceAll('\n', '\r\n'))]) {
      expect(await send('one', input)).toMatchObject({
        verdict: 'presentation-error',
        message: expect.stringContaining('input of two'),
      });
    }
    expect(await cost('one')).toEqual({ tries: 0, outputs: 0 });
  });

  it('charges for an input of one word, which could be a guess', async () => {
    const { send } = await someone();
    expect((await send('one', `${tests.french.input}\n`)).verdict).toBe('wrong-answer');
  });

  it('says the same of a right and a wrong output in Windows-1251, and charges for neither', async () => {
    const { send, cost } = await someone();
    for (const output of [PRIVET_1251, PRIVET_1251.subarray(2)]) {
      expect(await send('russian', output)).toMatchObject({
        verdict: 'presentation-error',
        message: 'The file is not UTF-8, so its letters cannot be read. Save it as UTF-8.',
      });
    }
    expect((await cost('russian')).tries).toBe(0);
  });

  it('judges Windows-1252 where the answer can be written in it, and hints at it in a rejection', async () => {
    const { send } = await someone();
    expect(await send('french', Buffer.from('thé\n', 'latin1'))).toMatchObject({
      verdict: 'wrong-answer',
      message: expect.stringContaining('not UTF-8'),
    });
    expect(await send('french', Buffer.from('café\n', 'latin1'))).toMatchObject({ verdict: 'accepted', message: '' });
  });
});
