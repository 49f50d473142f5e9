import { expect, test } from 'vitest';
import { layerFaults } from '../../scripts/layers.js';

test.each([
  ['server/base/app.ts', "import { a } from '../domain/changes.ts';", 'higher layer'],
  ['server/domain/changes.ts', "import type { A } from './contests/contests.ts';", 'higher subject'],
  ['server/domain/contests/a.ts', "await import('../standings/rule.ts');", 'higher subject'],
  ['server/web/http/a.ts', "export { a } from '../routes.ts';", 'higher subject'],
  ['server/web/live/a.ts', "import '../../start.ts';", 'higher layer'],
  ['worker/a.ts', "import { a } from '../server/base/app.ts';", 'higher layer'],
  ['common/a.ts', "import { a } from '../worker/a.ts';", 'may not use'],
  ['server/domain/judging/a.ts', "import { a } from '../../../worker/a.ts';", 'may not use'],
  ['server/domain/judging/a.ts', "import type { Request } from 'express';", 'may not use'],
  ['server/web/live/a.ts', "app.db.run('DELETE FROM users');", 'SQL belongs'],
  ['server/domain/teams/a.ts', '', 'no place'],
])('the linter refuses in %s: %s', (file, source, fault) => {
  expect(layerFaults(file, source)).toEqual([expect.stringContaining(fault)]);
});

test('the linter allows imports that point down', () => {
  const source =
    "import { a } from '../contests/a.ts'; import { b } from '../../base/app.ts'; import { z } from 'zod';";
  expect(layerFaults('server/domain/standings/a.ts', source)).toEqual([]);
});
