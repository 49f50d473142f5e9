import { expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { EXPLAINED, PDF, RIGHT, SVG } from '../support/explained-problem.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { importProblem } from '../support/problems.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin } = site;
const [ada, bob, eve] = await Promise.all(['ada', 'bob', 'eve'].map((name) => admin.newContestant(name)));
const ONCE_SOLVED = { editorials: 'once-solved' };

/** A problem, in a contest of the same name that lasts ten minutes. */
async function setUp(slug, settings = {}, files = EXPLAINED) {
  await importProblem(site, slug, files);
  await site.newContest(slug, [slug], { end: site.iso(10), ...settings });
}

/** Whether the editorial is open. The page, the API and the figure's routes must agree. */
async function reads(who, contest, problem = contest) {
  const at = `/contests/${contest}/problems/${problem}`;
  const replies = await Promise.all([
    who.api('GET', `${at}/editorial`),
    who.api('GET', `${at}/editorial/files/proof.svg`),
    who.get(`${at}/editorial/files/proof.svg`),
  ]);
  const isShown = /Multiply by two|proof\.svg/.test((await who.get(at)).text);
  expect(replies.map(({ status }) => status)).toEqual(Array(3).fill(isShown ? 200 : 403));
  expect((await who.get(`${at}/files/proof.svg`)).status).toBeGreaterThanOrEqual(403);
  return isShown;
}

const results = (contest, switches) => admin.api('PATCH', `/contests/${contest}/results`, switches);
const end = () => site.advance(11 * MINUTE);

it('by default opens with the published answers, once every extension has ended', async () => {
  await setUp('plain');
  await admin.api('PUT', '/contests/plain/staff/eve', { role: 'organiser' });
  await ada.submit('plain/plain', RIGHT);
  await bob.submit('plain/plain', { a: '4' });
  await admin.api('PUT', '/contests/plain/contestants/bob', { extensions: { plain: 10 } });
  expect([await reads(ada, 'plain'), await reads(eve, 'plain')]).toEqual([false, false]);
  end();
  expect((await results('plain', { answersPublished: true })).status).toBeLessThan(300);
  expect(await reads(ada, 'plain')).toBe(false);
  end();
  expect([await reads(ada, 'plain'), await reads(bob, 'plain')]).toEqual([true, true]);
  const at = '/contests/plain/problems/plain';
  expect((await ada.api('GET', `${at}/editorial?language=es`)).body.text).toBe('Multiplica por dos.');
  expect((await ada.get(`${at}/editorial/files/notes.txt`)).status).toBe(404);
  const ids = (await ada.get(at)).text.match(/ id="[^"]*fn[^"]*"/g);
  expect(new Set(ids).size).toBe(4);
  await results('plain', { answersPublished: false });
  expect(await reads(ada, 'plain')).toBe(false);
});

it('once solved, opens to the solver alone, even in a freeze, and shuts if the solve is set aside', async () => {
  await setUp('solved', { ...ONCE_SOLVED, freeze: site.iso(1) });
  site.advance(2 * MINUTE);
  await ada.submit('solved/solved', { one: '2', a: '4', b: '7' });
  expect(await reads(ada, 'solved')).toBe(false);
  const { id } = await ada.submit('solved/solved', { b: '6' });
  expect([await reads(ada, 'solved'), await reads(bob, 'solved')]).toEqual([true, false]);
  await admin.api('PUT', `/submissions/${id}/set-aside`, { reason: 'Copied.' });
  expect(await reads(ada, 'solved')).toBe(false);

  end();
  await results('solved', { practiceAllowed: true });
  await bob.submit('solved/solved', RIGHT);
  expect([await reads(ada, 'solved'), await reads(bob, 'solved')]).toEqual([false, true]);
});

it('tells nothing of a withheld verdict, even in practice after the end', async () => {
  await setUp('blind', { ...ONCE_SOLVED, verdicts: 'after-end' });
  const sent = await Promise.all([
    ada.send('blind/blind', { a: ['4', 'a'], b: ['6', 'b'] }),
    bob.send('blind/blind', { a: ['5', 'a'], b: ['7', 'b'] }),
  ]);
  for (const reply of sent) await admin.verdictOf(reply);
  const told = async (who) => [
    (await who.api('GET', '/contests/blind/problems/blind/editorial')).text,
    /<div id="help">.*?<section class="card" id="outputs">/s.exec(
      (await who.get('/contests/blind/problems/blind')).text,
    )[0],
  ];
  expect(await told(ada)).toEqual(await told(bob));
  end();
  await results('blind', { practiceAllowed: true });
  expect(await reads(ada, 'blind')).toBe(false);
  await results('blind', { thawed: true });
  expect([await reads(ada, 'blind'), await reads(bob, 'blind')]).toEqual([true, false]);
});

it('waits for the answers where a problem has values', async () => {
  const table = 'id,y\n1,2\n';
  const files = Object.fromEntries(Object.entries(EXPLAINED).filter(([path]) => !path.startsWith('data/')));
  await setUp(
    'values',
    { ...ONCE_SOLVED, rule: 'relative' },
    {
      ...files,
      'linejudge.yaml': 'comparison: {mode: table, measure: rmse}\n',
      'data/secret/a.in': 'id\n1\n',
      'data/secret/a.ans': table,
    },
  );
  expect((await ada.submit('values/values', { a: table })).verdict).toBe('accepted');
  expect(await reads(ada, 'values')).toBe(false);
  end();
  await results('values', { answersPublished: true });
  expect(await reads(ada, 'values')).toBe(true);
});

it('is shut while another contest reserves the problem, though the problem itself is open in both', async () => {
  await setUp('first', { ...ONCE_SOLVED, end: site.iso(100) });
  await ada.submit('first/first', RIGHT);
  expect(await reads(ada, 'first')).toBe(true);
  await site.newContest('secret-final', ['first'], { start: site.iso(1), end: site.iso(10) });
  const page = await ada.get('/contests/first/problems/first');
  expect([page.status, page.text.includes('secret-final'), await reads(ada, 'first')]).toEqual([200, false, false]);
  end();
  expect(await reads(ada, 'first')).toBe(true);
});

it('of a problem that is played in parts waits for all of them', async () => {
  const files = Object.entries(EXPLAINED).map(([path, text]) => [
    path.replace('/a.', '/small.').replace('/b.', '/small2.'),
    text,
  ]);
  await setUp(
    'jam',
    { ...ONCE_SOLVED, format: 'code-jam', sourceRequired: false, rule: undefined },
    Object.fromEntries(files),
  );
  const parts = (await ada.api('GET', '/contests/jam')).body.problems.map(({ slug }) => slug);
  expect(parts).toHaveLength(2);
  const solve = async (part, outputs) => {
    await admin.api('PUT', `/contests/jam/problems/${part}/timing`, { timed: false });
    expect((await ada.submit(`jam/${part}`, outputs)).verdict).toBe('accepted');
  };
  await solve(parts[0], { small: '4' });
  expect(await reads(ada, 'jam', parts[0])).toBe(false);
  await solve(parts[1], { small2: '6' });
  expect(await reads(ada, 'jam', parts[0])).toBe(true);
  expect((await ada.get(`/contests/jam/problems/${parts[0]}?language=es`)).text).toContain('El doble (Small 1)');
});

it('is read from Google’s analysis, whose figures are not the statement’s', async () => {
  const data = Object.entries(EXPLAINED).filter(([path]) => path.startsWith('data/'));
  await setUp('google', ONCE_SOLVED, {
    ...Object.fromEntries(data),
    'problem.yaml': 'name: Twice\n',
    'problem_statement/problem.html': '<p>Double it.</p>',
    'problem_statement/analysis.html':
      '<p>Multiply by two: $$$2n$$$. <img src="proof.svg"><script>alert(1)</script></p>',
    'problem_statement/proof.svg': SVG('proof'),
    'analysis.pdf': PDF,
  });
  expect(await reads(ada, 'google')).toBe(false);
  await ada.submit('google/google', RIGHT);
  expect(await reads(ada, 'google')).toBe(true);
  expect((await ada.get('/contests/google/problems/google')).text).not.toContain('alert(1)');
});

it('goes into the archive, in each language and with its figures or its PDF', async () => {
  await setUp('kept');
  await admin.post('/admin/problems/kept/editorial', multipart({ language: 'es', figures: [PDF, 'a.pdf'] }));
  end();
  await results('kept', { answersPublished: true });
  const files = await unzipped((await admin.api('GET', '/contests/kept/archive.zip')).bytes);
  const fileAt = (page, pattern) => {
    const path = Object.keys(files).find((one) => one.endsWith(page));
    return `${files[path.replace(page, pattern.exec(files[path])[1])]}`;
  };
  expect(fileAt('problem-kept.html', /Multiply by two.*?<img src="([^"]*)"/s)).toContain(btoa(SVG('proof')));
  expect(fileAt('problem-kept.es.html', /El doble.*<object[^>]* data="([^"]*)"/s)).toBe(PDF);
});
