// Installs Linejudge as its users would, outside the checkout, and runs the main job there.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../../common/package-root.ts';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { until } from '../support/command.ts';

// What `npm run` sets would point the inner npm at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(config_local_prefix|package|lifecycle)|REDIS_URL)/.test(name),
  ),
);
const npm = (cwd, ...args) =>
  execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

const SOURCES = {
  packed: (folder) =>
    join(folder, npm(packageRoot, 'pack', '--silent', '--pack-destination', folder).trim().split('\n').at(-1)),
  git: () => `git+${pathToFileURL(packageRoot)}`,
};

const stateOf = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => `${name} ${statSync(join(folder, name)).mtimeMs}`);

async function runMainJob(folder) {
  const server = spawn('npx', ['linejudge', 'serve'], {
    cwd: folder,
    env: { ...env, PORT: '0', LINEJUDGE_ADMIN_PASSWORD: ADMIN_PASSWORD },
    detached: true,
  });
  let output = '';
  server.stderr.pipe(process.stderr);
  server.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const ended = once(server, 'close');
  try {
    await until('the judge', () => output.includes('Ready to judge.'), 120_000);
    const admin = await Client.signedIn(/running at (\S+)/.exec(output)[1], 'admin', ADMIN_PASSWORD);
    const input = (await admin.input('practice/sahara', 'small')).bytes;
    const small = execFileSync('npx', ['linejudge', 'solve', 'node_modules/linejudge/problems/sahara'], {
      cwd: folder,
      env,
      input,
    });
    assert.equal((await admin.submit('practice/sahara', { small })).verdict, 'accepted');
    assert.equal((await admin.submit('practice/triominos', { small })).verdict, 'wrong-answer');
    assert.equal((await admin.scoreboard('practice'))[0].problems[2].rejected, 1);
    for (const path of [
      '/contests/practice/problems/sahara',
      '/static/site.css',
      '/static/upload.js',
      '/contests/practice/problems/sahara/files/board.svg',
    ]) {
      assert.equal((await admin.get(path)).status, 200, path);
    }
  } finally {
    process.kill(-server.pid, 'SIGINT');
    await ended;
  }
}

for (const way of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
  assert.ok(SOURCES[way], 'Usage: npm run check-install -- [packed] [git]');
  const folder = mkdtempSync(join(tmpdir(), 'linejudge-install-'));
  try {
    writeFileSync(join(folder, 'package.json'), '{}');
    // As the manual says for npm 12, which otherwise refuses a git URL.
    if (way === 'git') npm(folder, 'config', 'set', 'allow-git=root', '--location=project');
    npm(folder, 'install', '--no-audit', '--no-fund', SOURCES[way](folder));
    for (const name of readdirSync(join(packageRoot, 'deploy')))
      assert.ok(statSync(join(folder, 'node_modules/linejudge/deploy', name)).isFile());
    const before = stateOf(join(folder, 'node_modules/linejudge'));
    await runMainJob(folder);
    assert.deepEqual(stateOf(join(folder, 'node_modules/linejudge')), before, 'Nothing is written inside the package');
    console.log(`Installed from ${way}: the main job works, and nothing was written inside the package.`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
