import fc from 'fast-check';
import { expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeProblem, settledRejudge } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, app, iso } = site;
site.clock.frozenAt = Date.now();
const people = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));

const test = fc.constantFrom('a', 'b', 'c');
const output = fc.constantFrom('1', '2', 'X', 'x');
const upload = fc.record({ upload: fc.tuple(fc.nat(1), fc.nat(2), test, output) });
const change = fc.oneof(
  fc.record({ answer: output }),
  fc.record({ input: fc.constantFrom('A', 'B'), answer: output }),
  fc.record({ points: fc.constantFrom('1', '10', '100/3') }),
  fc.record({ kind: fc.constantFrom('sample', 'secret') }),
);
const step = fc.oneof(
  { weight: 6, arbitrary: upload },
  { weight: 6, arbitrary: fc.record({ edit: fc.tuple(test, change) }) },
  { weight: 4, arbitrary: fc.record({ apply: fc.boolean() }) },
  { weight: 2, arbitrary: fc.constant({ discard: true }) },
  fc.record({ remove: test }),
  fc.record({ mode: fc.constantFrom('lines', 'tokens') }),
  fc.record({ load: fc.nat(9) }),
  fc.constant({ keep: true }),
);

let problems = 0;
const seen = { applied: 0, discarded: 0, overtaken: 0, reachedEnded: 0 };

/** One problem in three contests. The first is over once `firstUploads` are in. */
async function play(firstUploads, steps) {
  const slug = `p${++problems}`;
  const home = `/admin/problems/${slug}`;
  const contests = ['past', 'points', 'icpc'].map((name) => `${slug}-${name}`);
  await makeProblem(site, slug, {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: 'X' } });
  await site.newContest(contests[0], [slug], { rule: 'points', end: iso(10) });
  await site.newContest(contests[1], [slug], { rule: 'points' });
  await site.newContest(contests[2], [slug]);

  const sent = new Map();
  async function send([who, contest, name, text]) {
    const where = `${contests[contest]}/${slug}`;
    const input = await people[who].input(where, name);
    if (input.status !== 200) return;
    const reply = await people[who].send(where, { [name]: text });
    if (reply.status !== 202) return;
    const { id } = await people[who].verdictOf(reply);
    const testCaseId = app.db.number('SELECT test_case_id FROM outputs WHERE submission_id = ?', id);
    sent.set(id, { contest: contests[contest], same: [contest, testCaseId, input.text, text].join() });
  }
  for (const { upload } of firstUploads) await send(upload);
  site.advance(10 * MINUTE);
  await admin.api('PATCH', `/contests/${contests[0]}/results`, { practiceAllowed: true });

  const each = async (keys, read) =>
    Object.fromEntries(await Promise.all(keys.map(async (key) => [key, await read(key)])));
  const everything = async () => ({
    results: await each([...sent.keys()], async (id) => (await admin.api('GET', `/submissions/${id}`)).body.outputs[0]),
    boards: await each(contests, (name) => admin.scoreboard(name)),
    offered: await each(
      contests,
      async (name) => (await people[0].api('GET', `/contests/${name}/problems/${slug}`)).body,
    ),
    revisions: (await admin.api('GET', `/problems/${slug}/revisions`)).body.revisions,
    messages: app.db.number('SELECT count(*) FROM messages'),
  });
  const settled = async () => {
    await admin.tests(slug);
    const draft = await settledRejudge(site, slug);
    const judged = "SELECT count(*) FROM jobs WHERE kind = 'judging'";
    await expect.poll(() => app.db.number(judged)).toBe(0);
    return draft && settledRejudge(site, slug);
  };

  async function apply(draft, ticksEnded, before) {
    const ended = draft.contests.filter(({ over }) => over && ticksEnded).map(({ contest }) => contest);
    const isReached = (contest) => contest !== contests[0] || ended.length > 0;
    const { body } = await admin.api('POST', `/problems/${slug}/rejudge/${draft.id}/apply`, {
      preview: draft.preview,
      contests: ended,
    });
    const after = await everything();
    const changes = draft.changes.filter(({ submission }) => isReached(sent.get(submission).contest));
    expect(body).toEqual({ changed: changes.length });
    for (const id of sent.keys()) {
      const told = changes.find(({ submission }) => submission === id);
      expect(after.results[id].verdict).toBe(told?.after ?? before.results[id].verdict);
    }
    for (const contest of contests) {
      for (const row of before.boards[contest]) {
        const move =
          isReached(contest) && draft.moves.find((one) => one.contest === contest && one.username === row.username);
        const { rank, score, solved, penalty } = row;
        const expected = move ? { rank: move.after } : { rank, score, solved, penalty };
        expect(after.boards[contest].find(({ username }) => username === row.username)).toMatchObject(expected);
      }
    }
    seen.applied += changes.length;
    seen.reachedEnded += ended.length;
  }

  let draft = null;
  let before = await everything();
  for (const action of steps) {
    const [name, fields] = action.edit ?? [];
    const exists = name in (await admin.tests(slug));
    if (action.upload) await send(action.upload);
    else if (name && exists) await admin.post(`${home}/tests/${name}`, multipart(fields));
    else if (name) await admin.post(`${home}/tests`, multipart({ name, input: 'C', answer: '2', ...fields }));
    else if (action.remove) await admin.post(`${home}/tests/${action.remove}/remove`);
    else if (action.mode)
      await admin.post(
        `${home}/rules`,
        multipart({ mode: action.mode, ignoreCase: action.mode === 'tokens' ? 'on' : '' }),
      );
    else if (action.keep) await admin.post(`${home}/draft`);
    else if ('load' in action)
      await admin.post(`${home}/revisions/${before.revisions[action.load % before.revisions.length].id}/load`);
    else if (action.discard && draft) await admin.api('DELETE', `/problems/${slug}/rejudge/${draft.id}`);
    else if (draft?.state === 'ready') await apply(draft, action.apply, before);

    const earlier = draft;
    const now = await settled();
    const after = await everything();
    if (action.upload && earlier?.preview && earlier.preview !== now.preview) {
      const stale = await admin.api('POST', `/problems/${slug}/rejudge/${now.id}/apply`, { preview: earlier.preview });
      expect(stale.status).toBe(409);
      seen.overtaken++;
    }
    // Neither a draft that waits nor its discarding changes anything, and one that applies by itself changes no standing.
    if (!action.upload && (now || action.discard)) expect(after).toEqual(before);
    if (!action.upload && !('apply' in action)) {
      const totals = ({ boards }) =>
        Object.values(boards).map((rows) => rows.map((row) => [row.username, row.score, row.penalty]));
      expect(totals(after)).toEqual(totals(before));
    }
    if (action.discard && earlier) seen.discarded++;
    const alike = new Map();
    for (const [id, { same }] of sent) {
      const { verdict, score } = after.results[id];
      // An output that was right for an earlier input is told so, which depends on what came before it.
      const result = [verdict === 'accepted', score];
      expect([same, result]).toEqual([same, alike.get(same) ?? result]);
      alike.set(same, result);
    }
    draft = now;
    before = after;
  }
}

it('scores equal outputs alike, applies what it previews, and discards without a trace', async () => {
  const scripts = fc.tuple(
    fc.array(upload, { minLength: 6, maxLength: 6 }),
    fc.array(step, { minLength: 25, maxLength: 25 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.noBias(scripts), (script) => play(...script)),
    { seed: 14, numRuns: 4, endOnFailure: true },
  );
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(0);
});
