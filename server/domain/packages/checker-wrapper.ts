// Other judges run only checkers that speak the ICPC protocol, so an export wraps one that speaks another.
import { NEVER_BEGAN } from '../../../common/checker-kinds.ts';
import type { Checker } from '../../../common/jobs.ts';
import { entryOf, LANGUAGES, sourcesOf } from '../../../common/programs/languages.ts';

const HOME = 'output_validator';
export const WRAPPER_FILES = [`${HOME}/build`, `${HOME}/run`];

const TRANSLATION = `
here = os.path.dirname(os.path.abspath(__file__))
given, answer, feedback = [os.path.abspath(path) for path in sys.argv[1:4]]
output = os.path.join(feedback, 'contestant-output')
with open(output, 'wb') as copy:
    shutil.copyfileobj(sys.stdin.buffer, copy)
files = ([given, answer, output] if PROTOCOL in ('cms', 'tcframe') else
         [given, output] if PROTOCOL in ('terry', 'prints-score') else [given, output, answer])
run = subprocess.run([word.replace('@', here, 1) if word[0] == '@' else word for word in COMMAND] + files,
                     cwd=os.path.join(here, FOLDER), capture_output=True, text=True, errors='replace')
os.remove(output)

def write(name, text):
    with open(os.path.join(feedback, name + '.txt'), 'w') as file:
        file.write(str(text))

def accept(number, is_fraction):
    if not is_fraction:
        write('score', number)
    elif float(number) != 1:
        write('score_multiplier', number)
    sys.exit(42)

write('judgemessage', run.stderr)
if PROTOCOL.startswith('testlib'):
    percent = re.search(r'^partially correct \\((\\d+)\\)', run.stderr, re.M)
    points = re.search(r'^points ([\\d.]+)', run.stderr, re.M)
    if percent:
        accept(int(percent[1]) / 100, True)
    if points and run.returncode == 7:
        accept(float(points[1]) / 100 if PROTOCOL == 'testlib-percent' else points[1], PROTOCOL != 'testlib')
    crashed = 'Traceback (most' in run.stderr
    sys.exit(42 if run.returncode == 0 else 43 if run.returncode in (1, 2, 4, 8) and not crashed else 1)
if PROTOCOL.startswith('prints-score'):
    if run.returncode != 0:
        sys.exit(1 if run.returncode in (126, 127, -9, -15) or re.search(NEVER_BEGAN, run.stderr, re.M) else 43)
    line = r'^[ \\t]*(?:score *= *)?([+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[+-]?\\d+)?)[ \\t]*$'
    score = (re.findall(line, run.stdout, re.M | re.I) or re.findall(line, run.stderr, re.M | re.I))[-1]
    if float(score) == 0 and not IS_ZERO_VALID:
        sys.exit(43)
    accept(score, False)
if PROTOCOL == 'tcframe' and run.returncode == 0:
    verdict, *rest = run.stdout.split()
    if verdict == 'OK':
        accept(float(rest[0][:-1]) / 100, True) if rest[0].endswith('%') else accept(rest[0], False)
    sys.exit({'AC': 42, 'WA': 43}.get(verdict, 1))
if run.returncode != 0 or run.stderr.startswith('Judge Failure'):
    sys.exit(1)
outcome = float(json.loads(run.stdout)['score'] if PROTOCOL == 'terry' else run.stdout.split()[0])
if sys.argv[4:5] == ['threshold']:
    outcome = float(0 < outcome <= float(sys.argv[5]))
if outcome == 0:
    sys.exit(43)
accept(outcome, not GIVES_VALUES)
`;

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** The files that go into the checker's folder, by path. `givesValues` holds where its number has no bound. */
export function wrapperOf({ program, protocol, isZeroValid }: Checker, givesValues: boolean): Map<string, string> {
  const { tool, compile, run } = LANGUAGES[program.language];
  const inside = (path: string): string => path.slice(HOME.length + 1);
  const entry = inside(entryOf(program));
  const sources = sourcesOf(program).map(inside);
  // A zip keeps no right to run a file.
  const uncompiled = program.language === 'binary' ? ['chmod', '+x', entry] : [];
  const building = typeof compile === 'function' ? compile({ tool, sources, entry }) : uncompiled;
  const command =
    compile === 'bundle' ? ['node', `@/${entry}`] : run({ tool, built: '@', entry, memoryMiB: 1024, stackMiB: null });
  const facts = {
    PROTOCOL: protocol,
    COMMAND: command,
    NEVER_BEGAN: NEVER_BEGAN.source,
    FOLDER: Object.hasOwn(program.files, program.path) ? '' : inside(program.path),
  };
  const lines = Object.entries({
    ...facts,
    GIVES_VALUES: Number(givesValues),
    IS_ZERO_VALID: Number(isZeroValid ?? false),
  }).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return new Map([
    [`${HOME}/build`, `#!/bin/sh\ncd "$(dirname "$0")" || exit\n${building.map(quoted).join(' ')}\n`],
    [
      `${HOME}/run`,
      `#!/usr/bin/env python3\nimport json, os, re, shutil, subprocess, sys\n${lines.join('\n')}\n${TRANSLATION}`,
    ],
  ]);
}
