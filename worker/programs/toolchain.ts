import { execFile } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { promisify } from 'node:util';
import which from 'which';
import { LANGUAGES } from './languages.ts';
import type { LanguageId, Program } from './program.ts';

const found = new Map<LanguageId, string>();

/** The real path of a language's compiler or interpreter. A miss is not remembered, so installing one needs no restart. */
export async function findTool(id: LanguageId): Promise<string | null> {
  const tool = found.get(id) ?? (await searchFor(id));
  if (tool) found.set(id, tool);
  return tool;
}

async function searchFor(id: LanguageId): Promise<string | null> {
  const { tool, locate } = LANGUAGES[id];
  const onPath = await which(tool, { nothrow: true });
  if (!onPath) return null;
  if (!locate) return realpath(onPath);
  try {
    const { stdout } = await promisify(execFile)(onPath, locate.arguments, { timeout: 10_000 });
    return await realpath(stdout.trim() + locate.suffix);
  } catch {
    return null; // A shim with nothing installed behind it.
  }
}

export function missingToolMessage({ path, language }: Program): string {
  const { name, tool } = LANGUAGES[language];
  return `${path} is in ${name}, but ${tool} was not found. Install ${tool} on the judge's machine, then try again.`;
}

/** Looks only at the PATH, which is quick enough to do at every start. */
export function installedLanguages(): LanguageId[] {
  return (Object.keys(LANGUAGES) as LanguageId[]).filter((id) => which.sync(LANGUAGES[id].tool, { nothrow: true }));
}
