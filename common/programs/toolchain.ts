import { execFile, spawnSync } from 'node:child_process';
import { readlink, realpath } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { LANGUAGES, type Language } from './languages.ts';
import type { LanguageId, Program } from './program.ts';

const LONGEST_LOCATING_MS = 10_000;

/** A compiler or interpreter, and what it needs to see of this machine. */
export interface Tool {
  path: string;
  /** The file that `path` leads to. */
  realPath: string;
  /** The links on the way there. */
  links: string[];
  folders: string[];
}

const found = new Map<LanguageId, Tool>();

/** A miss is not remembered, so installing one needs no restart. */
export async function findTool(id: LanguageId): Promise<Tool | null> {
  const { tool: name, otherNames = [], locate } = LANGUAGES[id];
  for (const candidate of [name, ...otherNames]) {
    // It may be a shim with nothing installed behind it.
    const tool = found.get(id) ?? (await inspectTool(candidate, locate).catch(() => null));
    if (!tool) continue;
    found.set(id, tool);
    return tool;
  }
  return null;
}

async function inspectTool(name: string, locate: Language['locate']): Promise<Tool> {
  const onPath = await which(name);
  if (!locate) return toolAt(await realpath(onPath), []);
  const { stdout } = await promisify(execFile)(onPath, locate.arguments, { timeout: LONGEST_LOCATING_MS });
  const [place, ...folders] = stdout.trim().split(/\r?\n/);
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

export function missingToolMessage({ path, language }: Program): string {
  const { name, tool } = LANGUAGES[language];
  return `${path} is in ${name}, but ${tool} was not found. Install ${tool} on the judge's machine, then try again.`;
}

/** The usual name is only looked for on the PATH, which is quick enough to do at every start. */
export function installedLanguages(): LanguageId[] {
  return (Object.keys(LANGUAGES) as LanguageId[]).filter((id) => {
    const { tool, otherNames = [], locate } = LANGUAGES[id];
    const answers = (name: string) => spawnSync(name, locate?.arguments, { timeout: LONGEST_LOCATING_MS }).status === 0;
    return which.sync(tool, { nothrow: true }) || otherNames.some(answers);
  });
}
