import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../common/package-root.ts';
import { scratchFolder } from '../support/judge.ts';

test('the type check names the template that a changed route, partial or name would break', () => {
  const cwd = scratchFolder();
  for (const part of ['common', 'server', 'worker', 'views', 'scripts', 'tsconfig.json', 'package.json'])
    cpSync(join(packageRoot, part), join(cwd, part), { recursive: true });
  symlinkSync(join(packageRoot, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const edit = (file, from, to) => writeFileSync(join(cwd, file), `${readFileSync(join(cwd, file))}`.replace(from, to));
  edit('server/web/submissions/problem-view.ts', 'charts: ValueChart', 'graphs: ValueChart');
  edit('views/partials/layout/status-bar.ejs', 'messages.address', 'messages.link');
  edit('views/public/sign-in.ejs', /$/, '<%= nobodysName %>');

  const { status, stderr } = spawnSync(process.execPath, ['scripts/check-templates.js'], { cwd, encoding: 'utf8' });
  expect(status).toBe(1);
  expect(stderr).toMatch(/views\/contestant\/problem.ejs:1: .*charts/);
  expect(stderr).toMatch(/views\/partials\/layout\/status-bar.ejs:\d+: .*link/);
  expect(stderr).toMatch(/views\/public\/sign-in.ejs:\d+: .*nobodysName/);
});
