import { totalmem } from 'node:os';
import { posix } from 'node:path';
import type { LanguageId, Program } from './program.ts';

/** Paths are relative to the build folder, which holds the program's files as its package does. */
interface BuildContext {
  tool: string;
  sources: string[];
  entry: string;
}

interface RunContext {
  tool: string;
  /** The build folder, as the running program sees it. */
  built: string;
  entry: string;
  memoryMiB: number;
  /** The stack size of the program's main thread, or null where that cannot be set. */
  stackMiB: number | null;
}

export interface Language {
  name: string;
  extensions: string[];
  /** The command that must be installed. */
  tool: string;
  /** What to say where the tool is missing, if installing it is no remedy. */
  withoutTool?: string;
  /** Names to try next, each of which counts only if it can `locate` itself. */
  otherNames?: string[];
  /** Arguments with which a tool that works exits with 0. One that can `locate` itself needs none. */
  probe?: string[];
  /**
   * Arguments that make the tool print its real path or home, where a version manager may hide it behind a shim.
   * Any further line names a folder that it needs.
   */
  locate?: { arguments: string[]; suffix: string };
  /** The file to start from, in a folder of several. */
  entry?: RegExp;
  compile?: 'bundle' | ((context: BuildContext) => string[]);
  run(context: RunContext): string[];
  /** The memory that the runtime sets aside for itself at the start, used or not. */
  reservedMiB?(memoryMiB: number): number;
}

/** A package.json beside it says which kind of module it is. */
export const BUNDLE = '.bundle/main.js';

const runBinary = ({ built }: RunContext): string[] => [`${built}/program`];

/** V8 counts its stack's bytes in 31 bits. */
const MAX_NODE_STACK_MIB = 2040;

/** Java refuses more than 1 GiB, and Linux a single mapping that is larger than the machine's memory. */
const javaStackMiB = (memoryMiB: number): number => Math.min(memoryMiB, 1024, Math.floor(totalmem() / 2 ** 21));

/** Where no limit can raise the stack of a running program, it is set when linking. macOS allows 512 MiB. */
const STACK_FLAGS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['-Wl,-stack_size,0x20000000'],
  win32: ['-Wl,--stack,0x20000000'],
};
const stackFlags = STACK_FLAGS[process.platform] ?? [];

/** Python knows a virtual environment by the path that it was started from, so that link must not be followed. */
const LOCATE_PYTHON = `import os, sys
print(os.path.realpath(sys.executable) if sys.prefix == sys.base_prefix else sys.executable)
print(sys.base_prefix)`;

const onNode = {
  tool: process.execPath,
  entry: /(^|\/)(main|index)\.\w+$/,
  compile: 'bundle',
  // From version 24 on, Node reserves this much for compiled code.
  reservedMiB: () => 512,
  run: ({ tool, built, memoryMiB, stackMiB }: RunContext) => [
    tool,
    `--max-old-space-size=${memoryMiB}`,
    // The last MiB is for Node's own code, so that too deep a recursion is an error rather than a crash.
    ...(stackMiB ? [`--stack-size=${(Math.min(stackMiB, MAX_NODE_STACK_MIB) - 1) * 1024}`] : []),
    `${built}/${BUNDLE}`,
  ],
} as const;

export const LANGUAGES: Record<LanguageId, Language> = {
  typescript: { name: 'TypeScript', extensions: ['.ts', '.mts'], ...onNode },
  javascript: { name: 'JavaScript', extensions: ['.js', '.mjs', '.cjs'], ...onNode },
  python: {
    name: 'Python 3',
    extensions: ['.py', '.py3'],
    // A virtual environment on Windows has no python3.
    tool: process.platform === 'win32' ? 'python' : 'python3',
    otherNames: ['python', 'py'],
    locate: { arguments: ['-X', 'utf8', '-c', LOCATE_PYTHON], suffix: '' },
    entry: /(^|\/)(__main__|main)\.py3?$/,
    run: ({ tool, built, entry }) => [tool, '-B', '-X', 'utf8', `${built}/${entry}`],
  },
  // Python 2 is told from Python 3 by the source text. Many published checkers and generators use it.
  python2: {
    name: 'Python 2',
    extensions: [],
    tool: 'python2',
    otherNames: ['python2.7'],
    locate: {
      arguments: ['-c', 'import os, sys; print(os.path.realpath(sys.executable)); print(sys.prefix)'],
      suffix: '',
    },
    entry: /(^|\/)(__main__|main)\.py$/,
    run: ({ tool, built, entry }) => [tool, '-B', `${built}/${entry}`],
  },
  c: {
    name: 'C',
    extensions: ['.c'],
    tool: 'gcc',
    probe: ['--version'],
    compile: ({ tool, sources, entry }) => [
      tool,
      '-O2',
      '-std=gnu17',
      ...stackFlags,
      `-I${posix.dirname(entry)}`,
      '-o',
      'program',
      ...sources,
      '-lm',
    ],
    run: runBinary,
  },
  cpp: {
    name: 'C++',
    extensions: ['.cc', '.cpp', '.cxx', '.c++', '.C'],
    tool: 'g++',
    probe: ['--version'],
    compile: ({ tool, sources, entry }) => [
      tool,
      '-O2',
      '-std=gnu++20',
      // On Windows, testlib would otherwise insist on CRLF, and programs get LF everywhere.
      '-DFOR_LINUX',
      ...stackFlags,
      `-I${posix.dirname(entry)}`,
      '-o',
      'program',
      ...sources,
    ],
    run: runBinary,
  },
  java: {
    name: 'Java',
    extensions: ['.java'],
    tool: 'javac',
    probe: ['-J-Xmx64m', '-version'],
    entry: /(^|\/)Main\.java$/,
    compile: ({ tool, sources }) => [
      tool,
      '-J-Xmx1g',
      '-J-XX:+UseSerialGC',
      '-encoding',
      'UTF-8',
      '-d',
      '.',
      ...sources,
    ],
    run: ({ tool, built, entry, memoryMiB }) => [
      tool.replace(/javac(\.exe)?$/i, 'java$1'),
      `-Xmx${Math.floor(memoryMiB * 0.75)}m`,
      // `-Xss` sets the main thread's stack, and `ThreadStackSize` that of every other thread.
      ...[`-Xss${javaStackMiB(memoryMiB)}m`, '-XX:ThreadStackSize=16384'],
      ...['-Xms16m', '-XX:+DisplayVMOutputToStderr', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Dfile.encoding=UTF-8'],
      ...['-cp', built, posix.basename(entry, '.java')],
    ],
    reservedMiB: javaStackMiB,
  },
  rust: {
    name: 'Rust',
    extensions: ['.rs'],
    tool: 'rustc',
    locate: { arguments: ['--print', 'sysroot'], suffix: '/bin/rustc' },
    entry: /(^|\/)main\.rs$/,
    compile: ({ tool, entry }) => [tool, '-O', '--edition=2021', '--crate-name=program', '-o', 'program', entry],
    run: runBinary,
  },
  // The package format lets a validator's folder bring its own `build` and `run` scripts.
  script: {
    name: 'build and run scripts',
    extensions: [],
    tool: 'sh',
    entry: /(^|\/)(build|run)$/,
    compile: ({ tool, entry }) => [
      ...[tool, '-c', 'cd "$1" && if [ -f build ]; then ./build; fi && chmod +x run'],
      ...['sh', posix.dirname(entry)],
    ],
    run: ({ built, entry }) => [`${built}/${posix.dirname(entry)}/run`],
  },
  // It is told by its content. The tool lists the libraries that it needs, and only Linux has it.
  binary: {
    name: 'Linux binary',
    extensions: [],
    tool: 'ldd',
    withoutTool: 'which this worker cannot run. Add a worker on Linux, or send its source.',
    run: ({ built, entry }) => [`${built}/${entry}`],
  },
};

export function languageOfFile(path: string): LanguageId | null {
  const extension = posix.extname(path);
  return (Object.keys(LANGUAGES) as LanguageId[]).find((id) => LANGUAGES[id].extensions.includes(extension)) ?? null;
}

/** The program's own source files, without the headers and shared modules that travel with it. */
export function sourcesOf({ path, language, files }: Program): string[] {
  return Object.keys(files)
    .filter((file) => file === path || file.startsWith(`${path}/`))
    .filter(
      (file) => language === 'script' || language === 'binary' || languageOfFile(file) === language.replace(/2$/, ''),
    )
    .sort();
}

export function entryOf(program: Program): string {
  const sources = sourcesOf(program);
  return sources.find((file) => LANGUAGES[program.language].entry?.test(file)) ?? sources[0] ?? program.path;
}
