import { symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ParserProcess } from '../../server/base/parsing/processes.ts';
import { openJudge, scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { importProblem, makeProblem } from '../support/problems.ts';

const BROKEN = 'echo "shim: nothing is installed" >&2; exit 127';

/** A folder for the PATH, whose commands are these shell scripts. */
function folderOf(commands) {
  const folder = scratchFolder();
  symlinkSync('/bin/sh', join(folder, 'sh'));
  for (const [name, text] of Object.entries(commands))
    writeFileSync(join(folder, name), `#!/bin/sh\n${text}`, { mode: 0o755 });
  return folder;
}

let site;
async function judgeWithPath(...folders) {
  vi.stubEnv('PATH', folders.join(delimiter));
  // An earlier test file may have left one, which would find the real tools.
  ParserProcess.stopIdle();
  site = await openJudge();
}
afterEach(async () => {
  await site.stop();
  vi.unstubAllEnvs();
  ParserProcess.stopIdle();
});

const PACKAGE = { 'problem.yaml': 'name: Old', 'data/secret/1.in': '1\n', 'data/secret/1.ans': '2\n' };

describe.skipIf(process.platform === 'win32')('a tool on the PATH that does not work', () => {
  it.each([
    ['fails', BROKEN, 'shim: nothing is installed'],
    ['hangs', "trap '' TERM; exec /bin/sleep 40", 'it gave no reply within 10 s'],
  ])('fails an import with the cause and the remedy, where it %s', async (_, python2, cause) => {
    const folder = folderOf({ python2 });
    await judgeWithPath(folder);
    const tests = await importProblem(site, 'old', {
      ...PACKAGE,
      'problem.yaml': 'name: Old\nvalidation: custom',
      'output_validators/check.py': '#!/usr/bin/python2\nprint "ok"\n',
    });
    expect(tests[1]).toMatchObject({
      state: 'failed',
      message: expect.stringContaining(`${folder}/python2 does not work (${cause}). Mend or install python2`),
    });
  });

  it("is not chosen for a package's reference solver", async () => {
    await judgeWithPath(folderOf({ 'g++': BROKEN }));
    const tests = await importProblem(site, 'either', {
      ...PACKAGE,
      'submissions/accepted/a.cpp': 'int main() {}',
      'submissions/accepted/b.js': 'console.log(2)',
    });
    expect(tests[1]).toMatchObject({ state: 'ready', message: '' });
  });

  it.skipIf(lacks('Python'))('is passed over for a later one that works', async () => {
    await judgeWithPath(folderOf({ python3: BROKEN, python: BROKEN, py: BROKEN }), process.env.PATH);
    await makeProblem(site, 'later', { solver: ['print(2 * int(input()))', 's.py'] }, { a: '4' });
    expect(await site.admin.answers('later')).toEqual({ a: '8\n' });
  });
});
