import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFiles } from '../common/text/saved-forms.ts';
import { runCommand } from '../support/command.ts';

const write = scratchFiles();

test.each([
  ['a 200 MB line', 'x', 200],
  ['50 MB of line feeds', '\n', 50],
])('check stays under 100 MB of memory on %s', async (_name, filler, megabytes) => {
  const output = write('output', '');
  for (let written = 0; written < megabytes; written++) appendFileSync(output, filler.repeat(1e6));
  appendFileSync(output, 'y');
  // The kernel's own high-water mark: `maxRSS` would include the test runner that forked the process.
  const reporter = write(
    'report-memory.cjs',
    `process.on('exit', () => console.error(require('fs').readFileSync('/proc/self/status', 'utf8')));`,
  );
  const { stdout, stderr } = await runCommand(['check', write('answer', '1. FREE\n2. TRAPPED\n'), output], {
    env: { NODE_OPTIONS: `--require "${reporter}"` },
  });
  expect(stdout).toMatch(/^wrong-answer/);
  if (process.platform === 'linux') expect(stderr.match(/VmHWM:\s*(\d+) kB/)[1] * 1024).toBeLessThan(100e6);
});
