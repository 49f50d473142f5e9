import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MINIMAL, newFolder, writeFolder, writeZip } from '../server/packages/packages.ts';
import { runCommand } from '../support/command.ts';

const SOUND = {
  ...MINIMAL,
  'submissions/accepted/a.js': 'console.log(2)',
  'submissions/wrong_answer/w.js': 'console.log(3)',
};

// .ci/run verifies every shipped problem.
test.concurrent('a sound package passes', async () => {
  const { code, stdout } = await runCommand(['verify', writeFolder(SOUND)]);
  expect(stdout).toContain('Passed: 0 faults');
  expect(stdout).toMatch(/^1 +\. W +\d/m);
  expect(code).toBe(0);
});

test.concurrent('a zip with a fault exits 1, after the grid and the fault', async () => {
  const zip = await writeZip({ ...MINIMAL, 'submissions/accepted/a.js': 'console.log(3)' });
  const { code, stdout } = await runCommand(['verify', zip]);
  expect(stdout).toMatch(/^1 +W$.*^fault: test case 1: .*^Failed: 1 fault, 1 warning\./ms);
  expect(code).toBe(1);
});

test.concurrent('a package that cannot be read exits 1', async () => {
  const { code, stdout } = await runCommand(['verify', writeFolder({ ...MINIMAL, 'problem.yaml': 'name: [' })]);
  expect([code, stdout]).toEqual([1, expect.stringContaining('problem.yaml is not valid YAML')]);
});

test.concurrent.each([
  ['Cannot read', () => join(newFolder(), 'typo')],
  ['There is no problem.yaml', newFolder],
  ['not a zip', () => join(writeFolder(MINIMAL), 'problem.yaml')],
])('what is no package exits 2: %s', async (message, path) => {
  const { code, stderr } = await runCommand(['verify', path()]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
