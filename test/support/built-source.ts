import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { buildSync } from 'esbuild';

const ROOT = join(import.meta.dirname, '../..');
const FOLDERS = ['cli', 'common', 'server', 'worker'];
/** Each checkout has its own folder, or those that share node_modules by links would overwrite each other's build. */
const BUILT = join(
  ROOT,
  `node_modules/.cache/linejudge-${createHash('sha256').update(ROOT).digest('hex').slice(0, 8)}`,
);

/** A Vite plugin. Node runs the source from a build several times as fast as Vitest's own loader runs it. */
export function builtSource() {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)),
  ).filter((path) => path.endsWith('.ts'));
  buildSync({
    absWorkingDir: ROOT,
    entryPoints: files,
    outdir: BUILT,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    sourcemap: true,
    outExtension: { '.js': '.mjs' },
  });
  return {
    name: 'built-source',
    enforce: 'pre',
    resolveId(name, importer = ROOT) {
      const path = relative(ROOT, join(importer, '..', name));
      return files.includes(path) ? join(BUILT, path.replace(/ts$/, 'mjs')).replaceAll('\\', '/') : null;
    },
  };
}
