import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import which from 'which';

/** A program that runs another: its path, or else why it cannot be used. */
export type Wrapper = { path: string } | { path: null; fault: string };

/** Being installed is not enough: BusyBox's tools lack options, and many containers forbid what bubblewrap needs. */
export async function probeWrapper(name: string, options: string[]): Promise<Wrapper> {
  const path = process.platform === 'win32' ? null : await which(name, { nothrow: true });
  if (!path) return { path: null, fault: `${name} was not found` };
  try {
    await promisify(execFile)(path, [...options, '/bin/sh', '-c', ':']);
    return { path };
  } catch (error) {
    const { stderr, code, signal } = error as { stderr?: string; code?: string | number; signal?: string };
    return { path: null, fault: stderr?.trim().split('\n')[0] || `${name} ended with ${signal ?? code}` };
  }
}
