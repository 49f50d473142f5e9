import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { UsageError } from '../errors.ts';

export interface Login {
  url: string;
  token: string;
}

const path = join(
  process.env.XDG_CONFIG_HOME || process.env.APPDATA || join(homedir(), '.config'),
  'linejudge',
  'login.json',
);

/** Saves the login in a file that only its owner can read, and returns the path. */
export async function saveLogin(login: Login): Promise<string> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  // A file mode applies only to a new file, so the old one is removed first.
  await forgetLogin();
  await writeFile(path, JSON.stringify(login), { mode: 0o600, flag: 'wx' });
  return path;
}

export function forgetLogin(): Promise<void> {
  return rm(path, { force: true });
}

export async function savedLogin(): Promise<Login> {
  try {
    return JSON.parse(await readFile(path, 'utf8'));
  } catch {
    throw new UsageError('You are not logged in. Run: linejudge login URL');
  }
}
