import { describe, expect, it } from 'vitest';
import { contestNamed } from '../../server/domain/contests/contests.ts';
import { hintCounts } from '../../server/domain/contests/opened-hints.ts';
import { multipart } from '../support/client.ts';
import { EXPLAINED, PDF, SVG } from '../support/explained-problem.ts';
import { formOn, send } from '../support/forms.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { importProblem } from '../support/problems.ts';
import { unzipped, zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app } = site;
const [ada, bob, eve] = await Promise.all(['ada', 'bob', 'eve'].map((name) => admin.newContestant(name)));

/** A problem, in a contest of the same name that allows hints. */
async function setUp(slug, settings = {}, files = EXPLAINED) {
  await importProblem(site, slug, files);
  await site.newContest(slug, [slug], { hints: true, ...settings });
  return `/contests/${slug}/problems/${slug}`;
}

const inSpanish = async (who, path) =>
  (await fetch(site.url + path, { headers: { cookie: `${who.cookie}; linejudge_language=es` } })).text();

async function exported(slug) {
  const files = await unzipped((await admin.api('GET', `/problems/${slug}/package.zip`)).bytes);
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path.slice(slug.length + 1), `${bytes}`]));
}

const textsIn = (files) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => /^(hints|solution)\//.test(path)));

describe('hints', () => {
  it('open one at a time, each with its figures, for their reader only', async () => {
    const at = await setUp('order');
    expect((await ada.api('GET', `${at}/hints`)).body).toEqual({ hints: [], more: true });
    expect((await ada.get(at)).text).not.toContain('addition');
    expect((await ada.api('POST', `${at}/hints`)).body).toEqual({ hints: ['Think of addition.'], more: true });
    expect((await ada.get(at)).text).not.toContain('itself');
    for (const path of ['hints/2/files', 'hints/1/files', 'files'])
      expect((await ada.get(`${at}/${path}/sum.svg`)).status).toBe(404);

    await ada.api('POST', `${at}/hints`);
    expect((await ada.api('POST', `${at}/hints`)).body).toMatchObject({ hints: { length: 2 }, more: false });
    const { text } = await ada.get(at);
    expect(text).toContain(`<img src="${at}/hints/2/files/sum.svg" alt="Sum"> <img src="${at}/files/open.svg"`);
    expect((await ada.get(`${at}/hints/2/files/sum.svg`)).text).toBe(SVG('n + n'));
    expect((await bob.get(`${at}/hints/2/files/sum.svg`)).status).toBe(404);
    expect((await admin.get('/admin/contests/order/hints')).text).toMatch(/ada.*Hints 1 to 2 of 2/s);
    expect(hintCounts(app, contestNamed(app, 'order').id)).toMatchObject([{ count: 2 }]);

    await admin.api('PATCH', '/contests/order', { hints: false });
    expect((await ada.api('GET', `${at}/hints`)).body).toEqual({ hints: [], more: false });
    expect((await ada.api('POST', `${at}/hints`)).status).toBe(403);
    expect((await ada.get(`${at}/hints/2/files/sum.svg`)).status).toBe(404);
  });

  it('are on in Practice, classrooms and courses, and off elsewhere', async () => {
    const on = [];
    for (const format of ['classroom', 'course', 'icpc', 'advent']) {
      await site.newContest(`as-${format}`, [], { format, rule: undefined });
      if ((await admin.api('GET', `/contests/as-${format}`)).body.hints) on.push(format);
    }
    expect(on).toEqual(['classroom', 'course']);
    expect((await admin.api('GET', '/contests/practice')).body).toMatchObject({
      hints: true,
      editorials: 'with-answers',
    });
  });

  it('belong to a team, whose two pages open the same one, and which gets what a member read alone', async () => {
    const at = await setUp('teams', { teamSize: 3 });
    const { code } = (await ada.api('POST', '/contests/teams/teams', { name: 'Owls' })).body;
    await bob.api('POST', '/contests/teams/teams/join', { code });
    const forms = await Promise.all([ada, bob].map((who) => formOn(who, at, `${at}/hints`)));
    expect((await send(ada, forms[0])).headers.get('location')).toBe(`${at}#hint-1`);
    await send(bob, forms[1]);
    expect((await bob.api('GET', `${at}/hints`)).body.hints).toHaveLength(1);
    await eve.api('POST', `${at}/hints`);
    await eve.api('POST', `${at}/hints`);
    await admin.post('/admin/contests/teams/contestants/eve/team', { team: 'Owls' });
    expect(hintCounts(app, contestNamed(app, 'teams').id)).toMatchObject([{ count: 2 }]);
    expect((await ada.api('GET', `${at}/hints`)).body.hints).toHaveLength(2);
  });

  it('are listed for an assistant only within their groups, and looking on opens none', async () => {
    const at = await setUp('groups');
    for (const [who, group] of [
      [ada, 'A'],
      [bob, 'B'],
    ]) {
      await who.api('POST', `${at}/hints`);
      await admin.api('PUT', `/contests/groups/contestants/${who.username}`, { group });
    }
    await admin.api('PUT', '/contests/groups/staff/eve', { role: 'assistant', groups: ['B'] });
    const { text } = await eve.get('/admin/contests/groups/hints');
    expect([text.includes('<bdi>ada'), text.includes('<bdi>bob')]).toEqual([false, true]);
    const looked = await eve.get(/href="([^"]*\/view\?[^"#]*)/.exec(text)[1]);
    expect([looked.text.includes('addition'), looked.text.includes('itself')]).toEqual([true, false]);
  });

  it('stay shut to a newcomer after the end, and to staff while the problem is reserved elsewhere', async () => {
    const at = await setUp('late', { end: site.iso(1) });
    await admin.api('PUT', '/contests/late/staff/eve', { role: 'organiser' });
    site.advance(2 * MINUTE);
    expect((await ada.api('POST', `${at}/hints`)).status).toBe(403);
    expect(await admin.scoreboard('late')).toEqual([]);
    expect((await eve.api('POST', `${at}/hints`)).body.hints).toHaveLength(1);
    await site.newContest('exam', ['late'], { start: site.iso(60) });
    expect((await eve.api('GET', `${at}/hints`)).body.hints).toEqual([]);
    expect((await eve.api('POST', `${at}/hints`)).status).toBe(403);
  });

  it('are in their reader’s data, and go with the account, the contest or the problem', async () => {
    const at = await setUp('gone');
    const zed = await admin.newContestant('zed');
    for (const who of [zed, ada]) await who.api('POST', `${at}/hints`);
    const account = JSON.parse((await unzipped((await zed.get('/account/data.zip')).bytes))['account.json']);
    expect(account.entries[0].hints).toMatchObject([{ problem: 'gone', number: 1 }]);
    const { id } = contestNamed(app, 'gone');
    await admin.api('DELETE', '/users/zed');
    expect(hintCounts(app, id)).toHaveLength(1);
    await admin.api('PATCH', '/contests/gone', { problems: ['order'] });
    expect((await admin.post('/admin/problems/gone/delete')).status).toBe(303);
    await ada.api('POST', '/contests/gone/problems/order/hints');
    await admin.api('DELETE', '/contests/gone');
    await expect.poll(() => app.db.exists('SELECT 1 FROM contests WHERE id = ?', id)).toBe(false);
  });
});

it('a reader of Spanish gets the title, statement and hints in Spanish, and English where there is none', async () => {
  const at = await setUp('spanish');
  for (const _ of [1, 2]) await ada.api('POST', `${at}/hints`);
  expect(await inSpanish(ada, at)).toMatch(/<bdi>El doble.*Duplícalo.*Pista 1.*Piensa en sumar.*lang="en".*Add it/s);
  const { id } = await ada.submit('spanish/spanish', { a: '4' });
  for (const path of ['/contests/spanish', '/contests/spanish/submissions', `/submissions/${id}`])
    expect(new Set((await inSpanish(ada, path)).match(/El doble|Twice/g))).toEqual(new Set(['El doble']));
  expect(await inSpanish(ada, `${at}?language=en`)).toMatch(/<bdi>Twice.*Double it.*Think of addition/s);
  expect((await ada.api('GET', `${at}/hints?language=es-MX`)).body.hints[0]).toBe('Piensa en sumar.');

  const page = '/admin/problems/spanish/statement';
  await admin.post(page, multipart({ title: 'Double', statement: 'New.' }));
  expect((await exported('spanish'))['problem.yaml']).toContain('name:\n  en: Double\n  es: El doble\n');
  await send(admin, await formOn(admin, page, page), { 'title-es': 'Doble' });
  expect(await inSpanish(ada, at)).toMatch(/<bdi>Doble.*Piensa en sumar/s);
  expect((await ada.get(at)).text).toContain('<bdi>Double</bdi>');
});

describe('a package', () => {
  it('comes back from an export with its hints and editorial, however its files were saved', async () => {
    const asWindows = ([path, text]) => [
      path,
      /^(hints|solution)\/.*\.md$/.test(path) ? Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le') : text,
    ];
    await importProblem(site, 'windows', Object.fromEntries(Object.entries(EXPLAINED).map(asWindows)));
    const first = await exported('windows');
    const { 'solution/notes.txt': _, ...named } = textsIn(EXPLAINED);
    expect(textsIn(first)).toEqual(named);
    await importProblem(site, 'again', first);
    expect(await exported('again')).toEqual(first);
  });

  it('has its hints numbered again after a gap, and is refused past the limits', async () => {
    const sent = async (more) =>
      admin.api('POST', '/problems', multipart({ package: [await zipOf({ ...EXPLAINED, ...more }), 'odd.zip'] }));
    expect((await sent({ 'hints/3.es.md': 'x'.repeat(10_001) })).text).toContain('hints/3.es.md is longer than');
    const many = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`hints/${index + 1}.md`, 'x']));
    expect((await sent(many)).text).toContain('limited to 20');
    expect((await sent({ 'hints/10.md': 'Last.' })).text).toContain('numbered again');
    await admin.tests('odd');
    expect((await exported('odd'))['hints/3.en.md']).toBe('Last.\n');
  });
});

describe('the setter’s page', () => {
  const home = '/admin/problems/edited';
  const save = async (part, typed, language = 'en') =>
    send(admin, await formOn(admin, `${home}/hints?language=${language}`, `${home}/${part}`), typed);

  it('changes one language, and leaves the others and the figures alone', async () => {
    await importProblem(site, 'edited', EXPLAINED);
    await save('hints', { 'hint-2': 'Súmalo.', 'hint-3': '![x](x.svg)', 'hints-figures': [SVG('x'), 'x.svg'] }, 'es');
    await save('editorial', { editorial: 'Mal zwei.' }, 'de');
    const { 'solution/notes.txt': _, ...before } = textsIn(EXPLAINED);
    const added = { 'hints/2.es.md': 'Súmalo.\n', 'hints/3.es.md': '![x](x.svg)\n', 'hints/x.svg': SVG('x') };
    expect(textsIn(await exported('edited'))).toEqual({
      ...before,
      ...added,
      'solution/solution.de.md': 'Mal zwei.\n',
    });
  });

  it('refuses to lose a figure, and keeps what was typed', async () => {
    const lost = await save('editorial', { editorial: 'No picture now.' });
    expect(lost.status).toBe(400);
    expect(lost.text).toMatch(/No picture now.*No text names proof.svg/s);
    expect((await save('hints', { 'hints-figures': [SVG('y'), 'y.svg'] })).text).toContain('No text names y.svg');
    expect((await save('hints', { 'hints-figures': ['x', 'y.html'] })).text).toContain('y.html is not a figure');
  });

  it('removes a hint in every language, and takes a PDF as the editorial', async () => {
    await save('hints', { 'remove-hint-1': 'on', 'remove-hint-2': 'on' });
    await save('editorial', { 'remove-editorial': 'on' });
    await save('editorial', { 'editorial-figures': [PDF, 'My notes.pdf'] });
    await save('editorial', {});
    expect(textsIn(await exported('edited'))).toEqual({
      'hints/1.es.md': '![x](x.svg)\n',
      'hints/x.svg': SVG('x'),
      'solution/solution.en.pdf': PDF,
    });
  });
});

describe('code in a statement', () => {
  const preview = async (format, statement) =>
    (await admin.post('/admin/statement-preview', { statement, format, problem: '' })).body.html;
  const CODE = 'if a < 1: print("<b>&amp;\\\\n")';

  it.each([
    ['markdown', `\`\`\`python\n${CODE}\n\`\`\``],
    ['latex', `\\begin{lstlisting}[language=Python]\n${CODE}\n\\end{lstlisting}`],
    ['latex', `\\begin{minted}{python}\n${CODE}\n\\end{minted}`],
    ['html', '<pre><code class="language-py">if a &lt; 1: print("&lt;b>&amp;amp;\\\\n")</code></pre>'],
  ])('is coloured in %s, and stays text', async (format, statement) => {
    const html = await preview(format, statement);
    expect(html).toContain('<span class="tok-keyword">if</span>');
    expect(html.replace(/<[^>]*>/g, '').trim()).toBe('if a &lt; 1: print(&quot;&lt;b&gt;&amp;amp;\\\\n&quot;)');
  });

  it.each([
    ['an unknown language', '```cobol\nMOVE 1 TO A\n```', 'MOVE 1 TO A'],
    ['colours that would pass the limit of a page', `\`\`\`js\n${'1+'.repeat(90_000)}1\n\`\`\``, '1+1+1'],
    ['deep nesting', `\`\`\`cpp\n${'a<('.repeat(60_000)}\n\`\`\``, 'a&lt;(a&lt;('],
  ])('stays plain with %s', async (_, statement, shown) =>
    expect(await preview('markdown', statement)).toContain(shown),
  );
});
