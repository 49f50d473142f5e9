// Finds the messages that the catalogues must have: the first argument of every call of `say`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './fingerprint.js';

const CALL = /\bsay\(\s*(?:'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)")/g;

/** @param {string[]} paths of files, from the root @returns {string[]} */
export function messagesIn(paths) {
  const calls = paths.flatMap((path) => [...readFileSync(join(root, path), 'utf8').matchAll(CALL)]);
  return [...new Set(calls.map(([, single, double = '']) => (single ?? double).replace(/\\(.)/g, '$1')))];
}

export const allMessages = () =>
  messagesIn(
    ['common', 'server', 'views'].flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
        .filter((path) => /\.(ts|ejs)$/.test(path))
        .sort()
        .map((path) => join(folder, path)),
    ),
  );
