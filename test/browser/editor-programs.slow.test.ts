import { describe, expect, it } from 'vitest';
import {
  browserForFile,
  cardOf,
  inEditor,
  press,
  runOnOwnInput,
  startOnOwnInput,
  typeCode,
  untilIdle,
} from '../support/editor.ts';
import { judgeForFile } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { DOUBLES, makeProblem } from '../support/problems.ts';
import { requestsTo } from '../support/request-log.ts';

describe.skipIf(lacks('Chromium'))('a program in the editor', async () => {
  const site = await judgeForFile();
  const { admin } = site;
  const browser = await browserForFile();
  await makeProblem(site, 'twice', { solver: [DOUBLES, 's.js'] }, { a: '2', b: '3', c: '4' });
  await site.newContest('cup', ['twice'], { editor: true, rule: 'points' });
  const log = await requestsTo(site.url);
  const pages = {};
  for (const language of ['python', 'javascript']) {
    const client = Object.assign(await admin.newContestant(language), { url: log.url });
    pages[language] = await inEditor(browser, client, '/contests/cup/problems/twice');
    await typeCode(pages[language], '', language);
  }

  it.each([
    ['python', 'print(input("How many? "), input())\nimport sys\nprint("é", file=sys.stderr)', '7 <b>ü</b>\n', 'é\n'],
    ['python', 'import sys\nsys.stdout.buffer.write(sys.stdin.buffer.readline())\nexit()\nprint(1)', '7\n', ''],
    ['python', 'out = open(1, "w")\nout.write(open("/dev/stdin").readline())', '7\n', ''],
    ['python', 'import atexit\natexit.register(print, "last")\nprint("a", end="")', 'alast\n', ''],
    [
      'python',
      'import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: n and 1 + f(n - 1)\nprint(f(50000))',
      '50000\n',
      '',
    ],
    [
      'python',
      'from dataclasses import *\n@dataclass\nclass P: x: int\nif __name__ == "__main__": print(P(1))',
      'P(x=1)\n',
      '',
    ],
    ['python', 'import decimal, fractions, hashlib, heapq, statistics\nprint(decimal.Decimal(1) / 8)', '0.125\n', ''],
    [
      'javascript',
      'var name = readline(); console.log(name, readline(), readline(), 2n); console.error([1])',
      '7 <b>ü</b> null 2\n',
      '[1]\n',
    ],
    [
      'javascript',
      'process.stdout.write(require("fs").readFileSync(0, "utf8")[0]); process.exit(); console.log(1)',
      '7',
      '',
    ],
    ['javascript', '(async () => console.log(await 1))()', '1\n', ''],
  ])('prints in %s: %s', async (language, code, output, errors) => {
    expect(await runOnOwnInput(pages[language], code, '7\n<b>ü</b>')).toEqual({ output, errors, note: '' });
  });

  it.each([
    ['python', 'x = 1\nif x:\nprint(x)', 3, 'must be indented'],
    ['python', 'x = 1\nif x\n  print(x)', 2, 'missing bracket'],
    ['python', 'print(“a”)', 1, 'curly quote'],
    ['python', 'def f():\n  return totl\nf()', 2, 'Check its spelling'],
    ['python', '\nint(input())', 2, 'input().split()'],
    ['python', 'input()\ninput()', 2, 'more lines than the input has'],
    ['python', 'input() + 1', 1, 'int(…) makes it a number'],
    ['python', '[][0]', 1, 'Positions start at 0'],
    ['python', 'import numpy', 1, 'Only the standard library'],
    ['python', 'import json\njson.loads("{")', 2, 'JSONDecodeError'],
    ['python', 'def f(): f()\nf()', 1, 'called itself too many times'],
    ['python', 'a = []\nwhile True: a.append(" " * 10**7 + str(len(a)))', 2, 'ran out of memory'],
    ['javascript', 'let a;\nlet b = ;\nlet c;', 2, 'missing bracket'],
    ['javascript', 'if (1) {\n  let a;', 2, 'end of input'],
    ['javascript', 'function f() {\n  return totl;\n}\nf();', 2, 'Check its spelling'],
    ['javascript', 'readline();\nreadline().trim();', 2, 'no more lines'],
    ['javascript', '\nrequire("readline");', 2, 'not available here'],
    ['javascript', 'async function f() {\n  await 1;\n  [][0].x;\n}\nf();', 3, 'is undefined'],
    ['javascript', 'const f = () => 1 + f();\nf();', 1, 'called itself too many times'],
  ])('points to the line of an error in %s: %s', async (language, code, line, help) => {
    const page = pages[language];
    const { note } = await runOnOwnInput(page, code, '1 2');
    expect(note).toContain(`Go to line ${line}`);
    expect(note).toContain(help);
    expect(note).not.toMatch(/harness|pyodide|\/lib\/|blob:/i);
    expect(
      await page
        .locator('.cm-line')
        .nth(line - 1)
        .getAttribute('class'),
    ).toContain('error-line');
  });

  it.each([
    ['python', 'while True: print("endless" * 10)', 'printed more than 16 MiB'],
    ['javascript', 'for (;;) console.log("endless")', 'printed more than 16 MiB'],
    [
      'python',
      'import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.cache\ndef f(n): return n and f(n - 1)\nf(10**5)',
      'called itself',
    ],
    ['python', 'exit(3)', 'exit(3)'],
    ['python', 'import os\nos._exit(1)', 'stopped with an error'],
  ])('is ended, and the page lives on, in %s: %s', async (language, code, said) => {
    const page = pages[language];
    const { note, output } = await runOnOwnInput(page, code);
    expect(note).toContain(said);
    expect(output.length).toBeLessThanOrEqual(20_000);
    expect((await runOnOwnInput(page, language === 'python' ? 'print(1)' : 'console.log(1)')).output).toBe('1\n');
  });

  it.each([
    ['python', 'print("so far")\nwhile True: pass'],
    ['javascript', 'console.log("so far");\nfor (;;);'],
  ])('shows what %s has printed so far, and stops', async (language, code) => {
    const page = pages[language];
    await startOnOwnInput(page, code);
    await page.locator('.run').getByText('so far').waitFor();
    const [worker] = page.workers();
    expect(await press(page, 'stop')).toBe('Stopped');
    await expect.poll(() => page.workers()).not.toContain(worker);
  });

  it('goes on after a time-out, with fresh globals for each test case', async () => {
    const page = await inEditor(browser, await admin.newContestant('slow'), '/contests/cup/problems/twice');
    // The minute of a time-out is shortened.
    await page.evaluate(() => {
      const { setTimeout } = window;
      window.setTimeout = (act, ms) => setTimeout(act, ms === 60_000 ? 5000 : ms);
    });
    await typeCode(page, 'assert "n" not in globals()\nn = int(open(0).read())\nwhile n == 2: pass\nprint(2 * n)');
    expect(await press(page, 'run-and-send')).toMatch(/is saved. Secret test cases without an output: 1 of 3/);
    expect(await cardOf(page, 'a').innerText()).toContain('stopped after 60 s');
    await typeCode(page, 'if (globalThis.n) throw 1;\nn = readline();\nconsole.log(2 * n);', 'javascript');
    await press(page, 'run-and-send');
    expect(await admin.scoreboard('cup')).toMatchObject([{ username: 'slow', score: 3 }]);
  });

  const REACHES = (judge) => `
    const tried = [];
    const attempt = (name, act) => { try { tried.push(name + ' ' + act()); } catch { tried.push(name + ' refused'); } };
    const own = Object.getPrototypeOf(Object.getPrototypeOf(globalThis));
    attempt('origin', () => self.origin);
    attempt('page', () => [typeof document, typeof parent, typeof localStorage]);
    attempt('request', () => { const r = new XMLHttpRequest(); r.open('GET', '${judge}/account?probe', false); r.send(); });
    attempt('script', () => own.importScripts.call(self, '${judge}/static/common.js?probe'));
    attempt('storage', () => indexedDB.open('probe'));
    own.fetch.call(self, '${judge}/account?probe', { mode: 'no-cors', credentials: 'include' }).catch(() => {});
    import('${judge}/static/common.js?probe').catch(() => {});
    try { new WebSocket('${judge.replace('http', 'ws')}/?probe'); } catch {}
    try { new EventSource('${judge}/?probe'); } catch {}
    try { new FontFace('probe', 'url(${judge}/?probe)').load().catch(() => {}); } catch {}
    try { new BroadcastChannel('account').postMessage('probe'); } catch {}
    tried.join('; ')`;

  it.each([
    ['python', (script) => `import js, time\nprint(js.eval(${JSON.stringify(script)}))\ntime.sleep(0.5)`],
    [
      'javascript',
      (script) =>
        `console.log(eval(${JSON.stringify(script)}));\nfor (const end = Date.now() + 500; Date.now() < end; );`,
    ],
  ])('has no network, no cookies and no way into the page from %s', async (language, wrapped) => {
    const page = pages[language];
    await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
    const { output } = await runOnOwnInput(page, wrapped(REACHES(new URL(page.url()).origin)));
    expect(output).toBe(
      'origin null; page undefined,undefined,undefined; request refused; script refused; storage refused\n',
    );
    // The page's own request shows that the log would have seen the program's.
    await page.evaluate(() => fetch('/healthz?probe-by-page'));
    expect(log.paths.filter((path) => path.includes('probe'))).toEqual(['/healthz?probe-by-page']);
    log.paths.length = 0;
    expect(await page.evaluate(() => window.neverReloaded)).toBe(true);
    await untilIdle(page);
  });
});
