import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { buildStamp, root, sourceFingerprint } from './fingerprint.js';
import { messagesIn } from './messages.js';

const dist = join(root, 'dist');
const fingerprint = sourceFingerprint();
rmSync(dist, { recursive: true, force: true });

const browserScripts = readdirSync(join(root, 'views/scripts')).filter((name) => name.endsWith('.page.ts'));

await Promise.all([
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
    absWorkingDir: root,
    entryPoints: [
      ...browserScripts.map((name) => ({ in: `views/scripts/${name}`, out: name.replace('.page.ts', '') })),
      { in: 'views/styles/site.css', out: 'site' },
      { in: 'views/icon.svg', out: 'icon' },
    ],
    loader: { '.svg': 'copy' },
    outdir: join(dist, 'static'),
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    // The oldest browsers that docs/contestants.md names.
    target: ['chrome109', 'edge109', 'firefox121', 'safari15.4', 'ios15.4'],
    // A pattern that one of them cannot read would otherwise be built, and fail only there.
    logOverride: { 'unsupported-regexp': 'error' },
    // They all have \p{L}. esbuild counts it only where a browser knows the newest Unicode.
    supported: { 'regexp-unicode-property-escapes': true },
    logLevel: 'warning',
  }),
]);

const scripts = readdirSync(join(root, 'views/scripts')).map((name) => `views/scripts/${name}`);
const saidInBrowser = messagesIn([...scripts, 'common/match-names.ts', 'common/words/quantities.ts']);
writeFileSync(join(dist, 'static/messages.json'), JSON.stringify(saidInBrowser));
chmodSync(join(dist, 'cli/main.js'), 0o755);
writeFileSync(buildStamp, fingerprint);
