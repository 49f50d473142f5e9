import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { check } from '../../cli/check.ts';
import { scratchFiles } from '../common/text/saved-forms.ts';

const ROOT = join(import.meta.dirname, '../..');
const fixture = (name: string) => join(ROOT, 'test/common/compare/outputs', name);
const write = scratchFiles();

function runCommand(args: string[]) {
  return spawnSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), 'check', ...args], {
    encoding: 'utf8',
  });
}

/** Our words for what the table says in its own, where they differ. */
const WORDING = {
  'one-line-too-many.out': '1 extra line',
  'debug-line.out': '1 extra line; the other 5 lines match',
  'rich-text.out': 'rich text (RTF); save it as plain text',
};

const cases = readFileSync(fixture('cases.tsv'), 'utf8')
  .split('\n')
  .slice(1, -1)
  .map((row) => row.split('\t'));

test.each(cases)('%s against %s %s is %s', async (output, answer, option, verdict, line, gist) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const [flag, value] = option.split(' ');
  const options = flag === '--problem' ? { problem: join(ROOT, value) } : { tolerance: value };

  const exitCode = await check(fixture(answer), fixture(output), { ...options, json: true });

  const result = JSON.parse(log.mock.calls[0][0]);
  expect(result).toEqual({ verdict, line: line ? Number(line) : null, message: expect.any(String) });
  expect(result.message.toLowerCase()).toContain((WORDING[output] ?? gist).toLowerCase());
  expect(exitCode).toBe(verdict === 'accepted' ? 0 : 1);
});

describe('the built command', () => {
  test('shows the difference, with hidden characters spelled out', () => {
    const { status, stdout } = runCommand([write('answer', 'a\nb c\n'), write('output', 'a\nb\u00a0\x1bc \n')]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^wrong-answer: .*line 2, column 2/);
    expect(stdout).toContain('       1 | a\nanswer 2 | b c\noutput 2 | b<U+00A0><U+001B>c·\n');
  });

  test("judges by a package's own checker, and shows what it printed", () => {
    const checking = (output, name = 'sample') =>
      runCommand([write('output', output), '--problem', join(ROOT, 'problems/vans'), '--test', name]);
    const right = checking(readFileSync(join(ROOT, 'problems/vans/data/sample/sample.ans')));
    expect([right.status, right.stdout]).toEqual([0, expect.stringMatching(/^accepted: Its value is \d+.*code 42/s)]);
    const wrong = checking('1\n');
    expect([wrong.status, wrong.stdout]).toEqual([1, expect.stringMatching(/^wrong-answer.*teammessage/s)]);
    expect(checking('1\n', 'absent').stderr).toContain('There is no test case absent');
  });

  test.each([
    ['no such file', [fixture('absent.out')]],
    ['regular file', [ROOT]],
    ['--tolerance needs a number', [fixture('same.out'), '--tolerance', '1,5']],
  ])('refuses a wrong call: %s', (message, args) => {
    const { status, stderr } = runCommand([fixture('sahara.ans'), ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
