import { execFile } from 'node:child_process';
import { readlink, realpath } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { LANGUAGES, type Language } from './languages.ts';
import type { LanguageId, Program } from './program.ts';

const MAX_PROBE_MS = 10_000;
const MAX_CAUSE_LENGTH = 300;
/** A miss is remembered for this many times as long as its search took, so a tool that hangs does not delay every job. */
const MISS_MEMORY_FACTOR = 5;

/** A compiler or interpreter, and what it needs to see of this machine. */
export interface Tool {
  path: string;
  /** The file that `path` leads to. */
  realPath: string;
  /** The symbolic links between `path` and `realPath`. */
  links: string[];
  folders: string[];
}

interface Search {
  tool: Tool | null;
  /** Each command on the PATH that was tried and does not work, with the reason. */
  failures: string[];
}

/** Cached searches, by language and PATH. */
const searches = new Map<string, { search: Promise<Search>; expiresAt: number }>();

/** A miss is soon forgotten, so installing or mending a tool needs no restart. */
function cachedSearch(id: LanguageId): Promise<Search> {
  const key = `${id} ${process.env.PATH}`;
  const cached = searches.get(key);
  const startedAt = performance.now();
  if (cached && startedAt < cached.expiresAt) return cached.search;
  const search = searchPath(LANGUAGES[id]).then((result) => {
    const expiresAt = startedAt + MISS_MEMORY_FACTOR * (performance.now() - startedAt);
    if (!result.tool) searches.set(key, { search, expiresAt });
    return result;
  });
  searches.set(key, { search, expiresAt: Number.POSITIVE_INFINITY });
  return search;
}

/** The first of a language's commands on the PATH that works. One may be a shim with nothing installed behind it. */
export const findTool = async (id: LanguageId): Promise<Tool | null> => (await cachedSearch(id)).tool;

const commandsOnPath = ({ tool, otherNames = [] }: Language): string[] => [
  ...new Set([tool, ...otherNames].flatMap((name) => which.sync(name, { all: true, nothrow: true }) ?? [])),
];

async function searchPath(language: Language): Promise<Search> {
  const failures: string[] = [];
  for (const command of commandsOnPath(language)) {
    try {
      return { tool: await inspectTool(command, language), failures };
    } catch (error) {
      failures.push(`${command} does not work (${causeOf(error as ProbeError)})`);
    }
  }
  return { tool: null, failures };
}

type ProbeError = Error & { killed?: boolean; stderr?: string; code?: number | string };

function causeOf({ killed, stderr, code, message }: ProbeError): string {
  if (killed) return `it gave no reply within ${MAX_PROBE_MS / 1000} s`;
  const [firstLine] = stderr?.trim().split('\n') ?? [];
  return (firstLine || (typeof code === 'number' ? `it exited with code ${code}` : message)).slice(0, MAX_CAUSE_LENGTH);
}

async function inspectTool(command: string, { locate, probe }: Language): Promise<Tool> {
  const ask = (args: string[]): Promise<{ stdout: string }> =>
    promisify(execFile)(command, args, { timeout: MAX_PROBE_MS, killSignal: 'SIGKILL' });
  if (probe) await ask(probe);
  if (!locate) return toolAt(await realpath(command), []);
  const [place, ...folders] = (await ask(locate.arguments)).stdout.trim().split(/\r?\n/);
  if (!place) throw new Error('it did not say where it is installed');
  // On Windows, this adds the extension.
  return toolAt(await which(place + locate.suffix), folders);
}

async function toolAt(path: string, folders: string[]): Promise<Tool> {
  return { path, realPath: await realpath(path), links: await linksFrom(path), folders };
}

async function linksFrom(path: string): Promise<string[]> {
  const target = await readlink(path).catch(() => null);
  return target ? [path, ...(await linksFrom(resolve(await realpath(dirname(path)), target)))] : [];
}

/** Why `findTool` has none for a program's language, and the remedy. */
export async function missingToolMessage({ path, language }: Program): Promise<string> {
  const { name, tool, withoutTool } = LANGUAGES[language];
  if (withoutTool) return `${path} is a ${name}, ${withoutTool}`;
  const [failure] = (await cachedSearch(language)).failures;
  const [cause, remedy] = failure ? [failure, 'Mend or install'] : [`${tool} was not found`, 'Install'];
  return `${path} is in ${name}, but ${cause}. ${remedy} ${tool} on the judge's machine, then try again.`;
}

/** The languages with a command on the PATH. That is quick enough to ask at every start, as no command is tried. */
export const languagesOnPath = (): LanguageId[] =>
  (Object.keys(LANGUAGES) as LanguageId[]).filter((id) => commandsOnPath(LANGUAGES[id]).length > 0);
