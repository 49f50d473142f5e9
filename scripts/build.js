import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { buildStamp, root, sourceFingerprint } from './fingerprint.js';
import { messagesIn } from './messages.js';

const dist = join(root, 'dist');
const fingerprint = sourceFingerprint();
rmSync(dist, { recursive: true, force: true });

const browserScripts = readdirSync(join(root, 'views/scripts')).filter((name) => name.endsWith('.page.ts'));

const forBrowsers = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  logLevel: /** @type {const} */ ('warning'),
};

const [, pages] = await Promise.all([
  // Splitting keeps each dynamic import in a file of its own, so a command loads only what it uses.
  build({
    absWorkingDir: root,
    entryPoints: ['cli/main.ts', 'worker/local-process.ts', 'server/parser-process.ts'],
    outdir: dist,
    outbase: root,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    sourcemap: true,
    logLevel: 'warning',
  }),
  build({
    ...forBrowsers,
    entryPoints: [
      ...browserScripts.map((name) => ({ in: `views/scripts/${name}`, out: name.replace('.page.ts', '') })),
      { in: 'views/styles/site.css', out: 'site' },
      { in: 'views/styles/editor.css', out: 'editor' },
      { in: 'views/icon.svg', out: 'icon' },
    ],
    loader: { '.svg': 'copy' },
    outdir: join(dist, 'static'),
    splitting: true,
    metafile: true,
    format: 'esm',
    // The oldest browsers that docs/contestants.md names.
    target: ['chrome109', 'edge109', 'firefox121', 'safari15.4', 'ios15.4'],
    // A pattern that one of them cannot read would otherwise be built, and fail only there.
    logOverride: { 'unsupported-regexp': 'error' },
    // They all have \p{L}. esbuild counts it only where a browser knows the newest Unicode.
    supported: { 'regexp-unicode-property-escapes': true },
  }),
  // What runs inside the editor's sandbox, where nothing can be imported.
  build({
    ...forBrowsers,
    entryPoints: ['frame', 'python', 'javascript'].map((name) => `views/scripts/sandbox/${name}.ts`),
    outdir: join(dist, 'runtime'),
    format: 'iife',
    loader: { '.py': 'text' },
    // Pyodide imports these only under Node, and is told where its files are.
    external: ['node:*', 'ws'],
    define: { 'import.meta.url': '"https://runtime.invalid/"' },
  }),
]);

/** A script's source files, with those that it loads later. @param {string} path @returns {Set<string>} */
function sourcesOf(path, found = new Set([path])) {
  for (const imported of pages.metafile.inputs[path]?.imports ?? [])
    if (/^(views|common)\//.test(imported.path) && !found.has(imported.path))
      sourcesOf(imported.path, found.add(imported.path));
  return found;
}

const saidBy = browserScripts.map((name) => [
  name.replace('.page.ts', ''),
  messagesIn([...sourcesOf(`views/scripts/${name}`)]),
]);
writeFileSync(join(dist, 'static/messages.json'), JSON.stringify(Object.fromEntries(saidBy)));
chmodSync(join(dist, 'cli/main.js'), 0o755);
writeFileSync(buildStamp, fingerprint);
