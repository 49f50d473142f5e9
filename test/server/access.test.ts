import { describe, expect, it } from 'vitest';
import { issueToken, userOfToken } from '../../server/domain/accounts/tokens.ts';
import { findUser } from '../../server/domain/accounts/users.ts';
import { isWorkerToken, replaceWorkerToken } from '../../server/domain/accounts/worker-token.ts';
import { isForStaff } from '../../server/web/http/route.ts';
import { routes } from '../../server/web/routes.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { DOUBLES, makeProblem } from '../support/problems.ts';
import { EXPECTATIONS, SIGNED_IN } from './access-expectations.ts';

const site = await judgeForFile({ LINEJUDGE_LOG: 'error' });
const { admin, app, iso } = site;
const WHO = ['stranger', 'worker', ...SIGNED_IN];
const registered = [
  ...routes.pages.map(({ method, path }) => `${method.toUpperCase()} ${path}`),
  ...routes.api.map(({ method, path }) => `${method.toUpperCase()} /api/v1${path}`),
];
const expectationFor = (route) =>
  EXPECTATIONS.find(({ routes }) => routes.includes(route)) ?? EXPECTATIONS.find(({ prefix }) => prefix?.test(route));

const [contestant] = await Promise.all(
  [...SIGNED_IN.filter((name) => name !== 'admin'), 'victim'].map((name) => admin.newContestant(name)),
);
// Admins' routes are tried on this problem, and may change or remove it.
await makeProblem(
  site,
  'twice',
  {
    solver: [DOUBLES, 's.js'],
    visualiser: ["require('fs').writeFileSync('feedback/teamimage.svg', '<svg/>')", 'v.js'],
  },
  { small: '1' },
);
await site.newContest('earlier', ['twice'], { sourceRequired: true });
const { body: submission } = await contestant.send('earlier/twice', {
  small: ['x', 'x'],
  source: ['print()', 'a.py'],
});
await contestant.api('GET', `/submissions/${submission.id}?wait=30`);
await site.newContest('cup', ['sahara'], {
  start: iso(60),
  freeze: iso(90),
  end: iso(120),
  contestants: ['contestant', 'rival'],
  hints: true,
  editor: true,
  staffSeeCode: true,
});
await site.newContest('next-door', []);
await admin.api('PUT', '/contests/next-door/staff/neighbour', { role: 'organiser' });
for (const role of ['organiser', 'assistant']) await admin.api('PUT', `/contests/cup/staff/${role}`, { role });
await admin.api('PATCH', '/users/setter', { role: 'setter' });
const [hash] = app.db.column('SELECT answer_hash FROM answers');

const tokens = {};

/** Some routes end the sign-in that they are called with, so it is made anew whenever it is gone. */
async function reply(route, who) {
  const [method, pattern] = route.split(' ');
  const problem = /^(\/api\/v1)?\/contests/.test(pattern) ? 'sahara' : 'twice';
  const values = {
    // The routes that would end or delete it get another.
    contest:
      /^\/(admin|api).*:contest$|^\/admin.*:contest\/(start|end|delete)$/.test(pattern) && /POST|DELETE/.test(method)
        ? 'spare'
        : 'cup',
    problem,
    test: 'small',
    name: 'board.svg',
    username: pattern.endsWith('/view') ? 'nobody' : 'victim',
    id: submission.id,
    hash,
  };
  const user = findUser(app, who);
  if (pattern.startsWith('/ccs') && who === 'worker') return reply(route, 'stranger');
  if (who === 'worker' && !isWorkerToken(app, tokens.worker)) tokens.worker = replaceWorkerToken(app);
  if (user && !userOfToken(app, tokens[who] ?? '')) tokens[who] = await issueToken(app, user, 'browser', '');
  const token = tokens[who];
  const headers = {
    origin: site.url,
    ...(token && { authorization: `Bearer ${token}`, cookie: `linejudge_sign_in=${token}` }),
  };
  const response = await fetch(site.url + pattern.replace(/:(\w+)/g, (_, name) => values[name]), {
    method,
    headers,
    redirect: 'manual',
  });
  await response.body?.cancel();
  return response.headers.get('location')?.startsWith('/sign-in') ? 401 : response.status;
}

describe('every registered route', () => {
  it('has an expectation, and every expectation a route', () => {
    expect(registered.filter((route) => !expectationFor(route))).toEqual([]);
    expect(EXPECTATIONS.flatMap(({ routes }) => routes).filter((route) => !registered.includes(route))).toEqual([]);
  });

  it('has in its path whatever its role is held in', () => {
    const heldIn = {
      organiser: ':contest',
      assistant: ':contest',
      'problem-owner': ':problem',
      'organiser-of-submission': '/submissions/:id',
    };
    expect([...routes.pages, ...routes.api].filter(({ access, path }) => !path.includes(heldIn[access] ?? ''))).toEqual(
      [],
    );
  });

  it('by which an admin changes something is written to the audit log', () => {
    const changing = [...routes.pages, ...routes.api].filter((route) => isForStaff(route) && route.method !== 'get');
    // These change nothing but a setter's own code.
    expect(changing.filter(({ audit }) => !audit).map(({ path }) => path)).toEqual([
      '/admin/problems/:problem/editor',
      '/admin/statement-preview',
      '/admin/problems/:problem/editor/outputs',
      '/admin/problems/:problem/try-output',
      '/problems/:problem/try-output',
    ]);
  });

  it.each(['before', 'during', 'after'])('lets in just those expected, %s a contest', async (phase) => {
    const surprises = [];
    for (const route of registered) {
      const allowed = expectationFor(route).allowed[phase];
      await Promise.all(
        WHO.map(async (who) => {
          const status = await reply(route, who);
          // Another's submission is said not to exist. Elsewhere a 404 comes from past the gate.
          const isTurnedAway =
            status === 401 || status === 403 || (status === 404 && /^GET.*\/submissions\/:id|chosen$/.test(route));
          if (status >= 500 || isTurnedAway === allowed.includes(who)) surprises.push(`${route} as ${who}: ${status}`);
        }),
      );
    }
    expect(surprises).toEqual([]);
    site.advance(65 * MINUTE);
  });
});
