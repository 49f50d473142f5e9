// Serves what runs a program in the browser: the sandboxed frame, and each language's files.

import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { EditorLanguage, RuntimeFiles, Runtimes } from '../../../common/editor.ts';
import { packageRoot } from '../../../common/package-root.ts';
import { say } from '../../../common/words/say.ts';
import { Refusal } from '../../base/refusal.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { gzippedCopy, sendFile } from '../http/send-files.ts';

const FRAME = 'frame.html';

const NAMES: Record<EditorLanguage, string[]> = {
  python: ['python.js', 'pyodide.asm.wasm', 'python_stdlib.zip'],
  javascript: ['javascript.js'],
};

const builtPath = (name: string): string => join(packageRoot, 'dist/runtime', name);

interface Served {
  /** It changes with the files, so that browsers can cache them for good. Pyodide's own version is in `python.js`. */
  version: string;
  frameScript: string;
  files: Map<string, { path: string; size: number }>;
}

let served: Served | undefined;

function findFiles(): Served {
  const pathOf = (name: string): string =>
    name.endsWith('.js') ? builtPath(name) : createRequire(import.meta.url).resolve(`pyodide/${name}`);
  const names = Object.values(NAMES).flat();
  const scripts = ['frame.js', 'python.js', 'javascript.js'].map((name) => readFileSync(builtPath(name), 'utf8'));
  return {
    version: hash('sha256', framePolicy('') + scripts.join()).slice(0, 10),
    frameScript: scripts[0] ?? '',
    files: new Map(names.map((name) => [name, { path: pathOf(name), size: statSync(pathOf(name)).size }])),
  };
}

export function runtimes(): Runtimes {
  served ??= findFiles();
  const { version, files } = served;
  const listed = (names: string[]): RuntimeFiles =>
    names.map((name) => ({ name, address: `/runtime/${version}/${name}`, size: files.get(name)?.size ?? 0 }));
  return {
    frameAddress: `/runtime/${version}/${FRAME}`,
    files: { python: listed(NAMES.python), javascript: listed(NAMES.javascript) },
  };
}

/** The policy names no address at all, not even the judge's. The page downloads the files, and hands them in. */
const framePolicy = (script: string): string =>
  [
    "default-src 'none'",
    `script-src 'sha256-${hash('sha256', script, 'base64')}' 'unsafe-eval'`,
    'worker-src blob:',
    // Safari before 15.5 knows only this name for worker-src.
    'child-src blob:',
    "frame-ancestors 'self'",
    'sandbox allow-scripts',
  ].join('; ');

async function sendRuntimeFile(call: AnyCall): Promise<void> {
  const { response, param } = call;
  served ??= findFiles();
  const { version, frameScript, files } = served;
  const file = files.get(param('name'));
  if (param('version') !== version || !(file || param('name') === FRAME))
    throw new Refusal(404, 'not-found', say('The judge has been updated. Reload the page.'));
  const packed = file && (await gzippedCopy(call, `${version} ${param('name')}`, file.size, async () => file.path));
  response.setHeader('Cache-Control', 'public, max-age=31536000, immutable');
  if (!file) {
    response.setHeader('Content-Security-Policy', framePolicy(frameScript));
    response.type('html').send(`<!doctype html><meta charset="utf-8"><script>${frameScript}</script>`);
    return;
  }
  if (packed) response.setHeader('Content-Encoding', 'gzip');
  return sendFile(response.type('application/octet-stream'), packed ?? file.path);
}

export const runtimePages: Route[] = [
  { method: 'get', path: '/runtime/:version/:name', access: 'anyone', handle: sendRuntimeFile },
];
