import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { routes } from '../../server/web/routes.ts';
import { multipart } from '../support/client.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { changeRules, makeProblem, settledRejudge } from '../support/problems.ts';
import { scoresOn } from '../support/values.ts';

const TEXTS = ['yes', 'YES', 'no', 'In', 'yes\r\n'];
const NOT_COMPARABLE =
  /\/(live|keys|healthz|openapi.json|sign-in|register|join|event-feed|sso|callback|data.zip|inputs.zip|outputs.zip)$/;
const READS = [...routes.pages, ...routes.api.map((route) => ({ ...route, path: `/api/v1${route.path}` }))]
  .filter(
    ({ method, access, path }) => method === 'get' && ['anyone', 'user'].includes(access) && !NOT_COMPARABLE.test(path),
  )
  .map(({ path }) => path);

/** It accepts the answer with a value, a final value and a picture, fails on the other text, and says which it got. */
const CHECKER = `const fs = require('fs');
const [answer, output] = [process.argv[3], 0].map((file) => fs.readFileSync(file, 'utf8').trim());
const leave = (name, text) => fs.writeFileSync(process.argv[4] + name, String(text));
leave('teammessage.txt', answer);
if (output === 'YES' && answer === 'no') process.exit(1);
if (output !== answer) process.exit(43);
for (const name of ['score.txt', 'final_score.txt', 'teamimage.svg']) leave(name, answer.length);
process.exit(42);`;

/** Two of these differ only in the secret answer, and so in what is withheld. */
async function worldWhere(answer) {
  const site = await openJudge({}, Date.parse('2030-01-01T00:00Z'));
  afterAll(() => site.stop());
  const people = [await site.admin.newContestant('ada'), await site.admin.newContestant('bo')];
  const tests = {
    a: { input: 'In', answer },
    b: { input: 'Other', answer },
    sample: { input: 'S', answer: 'yes', kind: 'sample' },
  };
  await makeProblem(site, 'plain', {}, tests);
  await makeProblem(site, 'checked', { checker: [CHECKER, 'c.js'], objective: 'max' }, tests);
  const allJudged = () => expect.poll(() => site.app.db.exists('SELECT 1 FROM jobs')).toBe(false);
  return { ...site, people, allJudged };
}
const worlds = await Promise.all(['yes', 'no'].map(worldWhere));

const shown = ({ status, headers, text }) => [status, headers.get('etag'), headers.get('retry-after'), text];

/** All that anybody but staff is told. */
async function play(world, slug, { settings, timed, steps }) {
  const { admin, people, stranger } = world;
  const told = [];
  await world.newContest(slug, ['plain', 'checked'], {
    verdicts: 'after-end',
    contestants: ['ada', 'bo'],
    wrongWaitSeconds: [600],
    ...settings,
  });
  if (timed) await admin.api('PUT', `/contests/${slug}/problems/plain/timing`, { timed, minutes: 5 });
  const stream = await fetch(`${world.url}/contests/${slug}/live`, { headers: { cookie: people[0].cookie } });
  for (const who of people) told.push(shown(await who.api('POST', `/contests/${slug}/problems/plain/attempts`)));
  let id = 0;
  for (const { who, problem, outputs } of steps) {
    const files = Object.entries(outputs).map(([test, text]) => [test, [text, 'x']]);
    const reply = await people[who].send(`${slug}/${problem}`, Object.fromEntries(files));
    told.push(shown(reply));
    id = reply.body.id ?? id;
    await world.allJudged();
    world.advance(MINUTE / 2);
  }
  // The attempts' time is up just now, which the stream would otherwise tell before or after the end, by chance.
  await expect.poll(() => world.app.db.exists('SELECT 1 FROM attempts WHERE NOT expired')).toBe(false);
  await admin.api('POST', `/contests/${slug}/messages`, { text: 'The end' });
  let heard = '';
  for await (const chunk of stream.body) {
    heard += Buffer.from(chunk);
    if (heard.includes('The end')) break;
  }
  told.push(heard.match(/event: (refresh|message)\n.*/g));

  const readAll = async () => {
    const values = { contest: slug, test: 'a', name: 'x', id };
    const paths = ['plain', 'checked'].flatMap((problem) =>
      READS.map((path) => path.replace(/:(\w+)/g, (_, name) => ({ problem, type: 'judgements', ...values })[name])),
    );
    const filters = ['accepted', 'wrong-answer', 'judge-error', 'pending'].map(
      (verdict) => `/api/v1/submissions?verdict=${verdict}`,
    );
    for (const who of [stranger, ...people]) {
      const read = (path) => (path.startsWith('/api') ? who.api('GET', path.slice('/api/v1'.length)) : who.get(path));
      for (const path of new Set([...paths, ...filters])) told.push([path, ...shown(await read(path))]);
    }
  };
  const rejudge = await changeRules(world, 'plain', {
    mode: 'lines',
    ignoreCase: `${Number(slug.slice(1)) % 2 === 0}`,
  });
  if (rejudge) await admin.api('POST', `/problems/plain/rejudge/${rejudge.id}/apply`);
  await world.allJudged();
  await readAll();
  world.advance(300 * MINUTE);
  await readAll();
  return JSON.stringify(told).replaceAll(world.url, '').split('],[');
}

it('two contests that differ only in withheld results give the same bytes to all but staff', async () => {
  const step = fc.record({
    who: fc.nat(1),
    problem: fc.constantFrom('plain', 'checked'),
    outputs: fc.dictionary(fc.constantFrom('a', 'a', 'b', 'sample'), fc.constantFrom(...TEXTS), { minKeys: 1 }),
  });
  const plans = fc.sample(fc.array(step, { minLength: 10, maxLength: 10 }), { seed: 17, numRuns: 4 });
  const settings = [
    { rule: 'icpc', submissionsPerDay: 2 },
    { rule: 'points', counts: 'best', outputsPerTestCase: 2, tieBreak: 'time-sum', feedback: 'diff' },
    { rule: 'relative', counts: 'chosen' },
    { rule: 'stars', aliases: true },
  ];
  for (const [index, steps] of plans.entries()) {
    const [one, other] = await Promise.all(
      worlds.map((world) => play(world, `c${index}`, { settings: settings[index], timed: index % 2 === 1, steps })),
    );
    expect(one).toEqual(other);
  }
  const [one, other] = await Promise.all(worlds.map(({ admin }) => admin.api('GET', '/submissions')));
  expect(one.text).not.toBe(other.text);
});

describe('a withheld verdict', () => {
  const [site] = worlds;
  const {
    admin,
    stranger,
    people: [ada],
  } = site;
  const read = async ({ body }, query = '') => (await ada.api('GET', `/submissions/${body.id}${query}`)).body;

  it('is so from the first reply, while samples are judged openly', async () => {
    await makeProblem(
      site,
      'late',
      {},
      { a: { input: 'In', answer: '1' }, sample: { input: 'S', answer: '1', kind: 'sample' } },
    );
    await site.newContest('blind', ['late'], { verdicts: 'after-end' });
    await ada.send('blind/late', { a: ['1', 'x'] });
    const sent = await ada.send('blind/late', { a: ['2', 'x'], sample: ['1', 'y'] });
    expect(await read(sent)).toMatchObject({ status: 'withheld', verdict: null });
    expect((await read(sent, '?wait=100')).outputs).toMatchObject([
      { test: 'sample', verdict: 'accepted' },
      { test: 'a', verdict: null, score: null, value: null },
    ]);
  });

  it('stands if it is the last, right or wrong, and its rejudge is told with the release', async () => {
    await site.allJudged();
    expect(await scoresOn(admin, 'blind')).toEqual(['1 ada 0']);
    await admin.api('PUT', '/problems/late/tests/a', multipart({ answer: '2' }));
    await admin.api('POST', `/problems/late/rejudge/${(await settledRejudge(site, 'late')).id}/apply`);
    const messages = async () => (await ada.api('GET', '/contests/blind/messages')).text;
    site.advance(300 * MINUTE);
    expect(await messages()).not.toContain('judged again');
    await admin.api('PATCH', '/contests/blind/results', { thawed: true });
    expect(await messages()).toContain('Wrong answer is now Accepted');
    expect((await stranger.scoreboard('blind'))[0]).toMatchObject({ solved: 1, penalty: 0 });
  });

  it('stays so when its problem is taken out of the contest', async () => {
    await site.newContest('taken', [{ slug: 'late', verdicts: 'after-end' }]);
    const sent = await ada.send('taken/late', { a: ['2', 'x'] });
    await admin.api('PATCH', '/contests/taken', { problems: [] });
    expect((await read(sent)).status).toBe('withheld');
  });
});
