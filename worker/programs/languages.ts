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
}

export interface Language {
  name: string;
  extensions: string[];
  /** The command that must be installed. */
  tool: string;
  /** Arguments that make the tool print its real path or home, where a version manager may hide it behind a shim. */
  locate?: { arguments: string[]; suffix: string };
  /** The file to start from, in a folder of several. */
  entry?: RegExp;
  compile?: 'bundle' | ((context: BuildContext) => string[]);
  run(context: RunContext): string[];
}

export const BUNDLE = 'bundle.mjs';

const runBinary = ({ built }: RunContext): string[] => [`${built}/program`];

const onNode = {
  tool: process.execPath,
  entry: /(^|\/)(main|index)\.\w+$/,
  compile: 'bundle',
  run: ({ tool, built, memoryMiB }: RunContext) => [tool, `--max-old-space-size=${memoryMiB}`, `${built}/${BUNDLE}`],
} as const;

export const LANGUAGES: Record<LanguageId, Language> = {
  typescript: { name: 'TypeScript', extensions: ['.ts', '.mts'], ...onNode },
  javascript: { name: 'JavaScript', extensions: ['.js', '.mjs', '.cjs'], ...onNode },
  python: {
    name: 'Python 3',
    extensions: ['.py', '.py3'],
    tool: 'python3',
    locate: { arguments: ['-c', 'import sys; print(sys.executable)'], suffix: '' },
    entry: /(^|\/)(__main__|main)\.py3?$/,
    run: ({ tool, built, entry }) => [tool, '-B', '-X', 'utf8', `${built}/${entry}`],
  },
  c: {
    name: 'C',
    extensions: ['.c'],
    tool: 'gcc',
    compile: ({ tool, sources, entry }) => [
      tool,
      '-O2',
      '-std=gnu17',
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
    compile: ({ tool, sources, entry }) => [
      tool,
      '-O2',
      '-std=gnu++20',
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
      ...[
        '-Xms16m',
        '-Xss16m',
        '-XX:+DisplayVMOutputToStderr',
        '-XX:+UseSerialGC',
        '-XX:-UsePerfData',
        '-Dfile.encoding=UTF-8',
      ],
      ...['-cp', built, posix.basename(entry, '.java')],
    ],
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
};

export function languageOfFile(path: string): LanguageId | null {
  const extension = posix.extname(path);
  return (Object.keys(LANGUAGES) as LanguageId[]).find((id) => LANGUAGES[id].extensions.includes(extension)) ?? null;
}

/** The program's own source files, without the headers and shared modules that travel with it. */
export function sourcesOf({ path, language, files }: Program): string[] {
  return Object.keys(files)
    .filter((file) => file === path || file.startsWith(`${path}/`))
    .filter((file) => language === 'script' || languageOfFile(file) === language)
    .sort();
}

export function entryOf(program: Program): string {
  const sources = sourcesOf(program);
  return sources.find((file) => LANGUAGES[program.language].entry?.test(file)) ?? sources[0] ?? program.path;
}
