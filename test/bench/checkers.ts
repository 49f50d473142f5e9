import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { findTool } from '../../common/programs/toolchain.ts';
import { Rig } from '../faults/rig.ts';
import { until } from '../support/command.ts';
import { importProblem } from '../support/problems.ts';
import { ms, percentile, report, whole } from './contest/figures.ts';
import { timed } from './contest/http.ts';

const CASES = Array.from({ length: 100 }, (_, index) => String(index).padStart(4, '0'));
const ROUNDS = 5;
const PUPILS = 30;

/** Each gives the output's first number as its value. */
const CHECKERS = {
  'C++': [
    'check.cpp',
    `#include <fstream>
    #include <iostream>
    int main(int, char** given) { long n; std::cin >> n; std::ofstream(given[3] + std::string("score.txt")) << n; return 42; }`,
    ['./check'],
  ],
  JavaScript: [
    'check.js',
    `const fs = require('fs');
    fs.writeFileSync(process.argv[4] + 'score.txt', String(parseInt(fs.readFileSync(0, 'utf8'))));
    process.exit(42);`,
    [process.execPath, 'check.js'],
  ],
  Python: [
    'check.py',
    'import sys\nopen(sys.argv[3] + "score.txt", "w").write(sys.stdin.read().split()[0])\nsys.exit(42)',
    [(await findTool('python'))?.path, 'check.py'],
  ],
};

let lastValue = 0;
/** A kilobyte that has not been sent before. */
const newOutput = () => `${++lastValue}\n${'1 2 3 4 5\n'.repeat(100)}`;

/** The checker is run as often in a bare shell loop, with the environment that the judge gives it. */
function bareLoop(folder, command) {
  const loop = `for _ in ${CASES.join(' ')}; do "$@" output output feedback/ <output; [ $? = 42 ] || exit 1; done`;
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8' };
  return timed(() => promisify(execFile)('sh', ['-c', loop, 'sh', ...command], { cwd: folder, env }));
}

async function upload(who, slug) {
  const { outputs } = await who.submit(`${slug}/${slug}`, Object.fromEntries(CASES.map((name) => [name, newOutput()])));
  if (outputs.filter(({ value }) => value > 0).length !== CASES.length) throw new Error(JSON.stringify(outputs[0]));
}

async function measureChecker(rig, folder, people, language) {
  const [name, source, command] = CHECKERS[language];
  const slug = name.replace('.', '-');
  writeFileSync(join(folder, name), source);
  if (language === 'C++') execFileSync('g++', ['-O2', '-o', 'check', name], { cwd: folder });
  await importProblem(rig, slug, {
    'problem.yaml': 'name: Trivial',
    'linejudge.yaml': 'objective: max\ncheckers: { output_validator: icpc }',
    [`output_validator/${name}`]: source,
    ...Object.fromEntries(CASES.map((test) => [`data/secret/${test}.in`, `${test}\n`])),
  });
  await rig.admin.api('POST', '/contests', {
    ...{ slug, name: slug, format: 'heuristic', start: new Date(), end: null, problems: [slug] },
    submissionsPerMinute: 1000,
  });
  await until('the checkup', async () => !(await rig.admin.api('GET', `/problems/${slug}/tests`)).body.checking);
  await upload(people[0], slug);

  const rounds = [];
  while (rounds.length < ROUNDS)
    rounds.push({ own: await timed(() => upload(people[0], slug)), loop: await bareLoop(folder, command) });
  const { own, loop } = rounds.sort((a, b) => a.own / a.loop - b.own / b.loop)[(ROUNDS - 1) / 2];
  report(`One upload, ${language}`, `${ms(own)}, ${(own / loop).toFixed(2)} × its loop (${ms(loop)})`);
  if (language !== 'C++') return;
  const times = [];
  while (times.length < ROUNDS) times.push(await timed(() => Promise.all(people.map((who) => upload(who, slug)))));
  const rate = (1000 * people.length * CASES.length) / percentile(times, 0.5);
  report('Four uploads at once, C++', `${whole(rate)} outputs a second`);
}

async function measurePersonalInputs({ admin }) {
  await admin.tests('sahara');
  const contestants = Array.from({ length: PUPILS }, (_, index) => `pupil${index}`);
  for (const name of contestants) await admin.newContestant(name);
  let made = 0;
  const took = await timed(async () => {
    await admin.api('POST', '/contests', {
      ...{ slug: 'class', name: 'Class', rule: 'icpc', start: new Date(), end: null, problems: ['sahara'] },
      ...{ personalInputs: true, contestants },
    });
    await until(
      'the personal inputs',
      async () => {
        await sleep(100);
        const pools = (await admin.api('GET', '/contests/class/inputs')).body.problems.flatMap(({ pools }) => pools);
        made = pools.reduce((sum, { spare }) => sum + spare, 0);
        return pools.every(({ spare, wanted }) => spare >= wanted);
      },
      120_000,
    );
  });
  report(`${made} personal inputs of Sahara`, ms(took));
}

export async function benchmarkCheckers() {
  const scratch = mkdtempSync(join(tmpdir(), 'linejudge-bench-'));
  mkdirSync(join(scratch, 'feedback'));
  writeFileSync(join(scratch, 'output'), newOutput());
  const rig = await Rig.start(join(scratch, 'data'));
  try {
    console.log(`\nUploads of ${CASES.length} outputs, with a trivial checker`);
    const people = await Promise.all(['a', 'b', 'c', 'd'].map((name) => rig.admin.newContestant(`player-${name}`)));
    await measurePersonalInputs(rig);
    for (const language of Object.keys(CHECKERS)) await measureChecker(rig, scratch, people, language);
  } finally {
    await rig.stop();
    rmSync(scratch, { recursive: true });
  }
}
