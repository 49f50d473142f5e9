// Pages give only advice that can be followed, and say what their reader would otherwise have to guess.

import { describe, expect, it } from 'vitest';
import { time } from '../../common/format.ts';
import { multipart } from '../support/client.ts';
import { formOn, sendAndConfirm } from '../support/forms.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { changeRules, makeProblem } from '../support/problems.ts';
import { rosterContest } from '../support/rosters.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, iso } = site;
const ada = await admin.newContestant('ada', { name: 'Ada Lovelace' });

const pageOf = async (who, path) => (await who.get(path)).text.replace(/\s+/g, ' ');
const plainProblem = (slug) => makeProblem(site, slug, {}, { a: { input: 'A', answer: '1' } });

async function played(slug, settings) {
  await plainProblem(slug);
  await site.newContest(slug, [slug], settings);
}

describe('the Results tab', () => {
  it('asks for the release of a contest that is over and still closes a problem', async () => {
    await played('early', { end: iso(1) });
    await site.newContest('held', ['early'], { end: iso(3), verdicts: 'after-end' });
    site.advance(2 * MINUTE);
    const page = () => pageOf(admin, '/admin/contests/early/results');
    expect(await page()).toMatch(/until held is over, on .*, and its results are released/);
    site.advance(2 * MINUTE);
    expect(await page()).toContain('until the results of held are released');
    await admin.api('PATCH', '/contests/held/results', { thawed: true });
    expect(await page()).not.toContain('closed here');
  });

  it('offers to end a contest only while Settings can', async () => {
    await played('extra', { end: iso(2) });
    await ada.submit('extra/extra', { a: '1' });
    await admin.api('PUT', '/contests/extra/contestants/ada', { extraMinutes: 30 });
    const page = () => pageOf(admin, '/admin/contests/extra/results');
    expect(await page()).toContain('To finish sooner');
    site.advance(3 * MINUTE);
    expect(await page()).toContain('shorten on their page');
    expect(await page()).not.toContain('To finish sooner');
  });

  it('says that an archive has aliases, and offers their key or real names', async () => {
    await played('form', { end: iso(1), scoreboard: 'staff' });
    await ada.submit('form/form', { a: '1' });
    site.advance(2 * MINUTE);
    await admin.api('PATCH', '/contests/form/results', { thawed: true, answersPublished: true });
    expect(await pageOf(admin, '/admin/contests/form/results')).toMatch(/aliases in place of names.*names=real/);
    const index = async (query) =>
      `${(await unzipped((await admin.api('GET', `/contests/form/archive.zip${query}`)).bytes))['index.html']}`;
    const [, line] = (await admin.get('/contests/form/aliases.csv')).text.replaceAll('"', '').split('\r\n');
    const [alias, , name] = line.split(',');
    expect(name).toBe('Ada Lovelace');
    const aliased = await index('');
    expect([alias, 'shown by aliases', name].map((text) => aliased.includes(text))).toEqual([true, true, false]);
    expect(await index('?names=real')).toContain(name);
  });
});

it('a roster’s preview says who sees the scoreboard', async () => {
  const { slug, preview } = await rosterContest(site, { scoreboard: 'staff' });
  const { id } = await preview('name\nBo Berg');
  expect(await pageOf(admin, `/admin/contests/${slug}/rosters/${id}`)).toContain('only this contest’s staff may see');
});

it('a solve names the problem that it opens', async () => {
  await plainProblem('one');
  await plainProblem('two');
  await site.newContest('parts', [{ slug: 'one' }, { slug: 'two', after: ['one'] }]);
  await ada.submit('parts/one', { a: '1' });
  expect(await pageOf(ada, '/contests/parts/problems/one')).toMatch(/problems\/two">Problem B is now open/);
});

it('a withdrawal quotes the start of its message', async () => {
  await played('talk');
  const newest = async () => (await ada.api('GET', '/contests/talk/messages')).body.messages[0];
  await admin.api('POST', '/contests/talk/messages', { text: 'Lunch is at noon' });
  const page = '/admin/contests/talk/messages';
  await sendAndConfirm(admin, await formOn(admin, page, `${page}/${(await newest()).id}/withdraw`));
  expect((await newest()).text).toContain('is withdrawn: “Lunch is at noon”');
});

it('a change of rules says that it may take effect unasked', async () => {
  await plainProblem('fresh');
  const { headers } = await admin.post('/admin/problems/fresh/rules', multipart({ mode: 'lines', ignoreCase: 'on' }));
  expect(decodeURIComponent(headers.get('set-cookie'))).toContain('takes effect by itself');
});

describe('a prediction contest', () => {
  async function predicted(slug, usage) {
    const answer = `id,y,Usage\n1,1,Public\n2,2,${usage}\n`;
    await makeProblem(site, slug, { mode: 'table', measure: 'mae' }, { t: { input: 'id\n1\n2\n', answer } });
    await site.newContest(slug, [slug], { rule: 'value', counts: 'chosen' });
    const { id } = await ada.submit(`${slug}/${slug}`, { t: 'id,y\n1,2\n2,5\n' });
    const pages = [`/contests/${slug}`, `/contests/${slug}/problems/${slug}`, `/submissions/${id}`];
    return Promise.all(pages.map(async (path) => /Choose up to|name="chosen"/.test(await pageOf(ada, path))));
  }

  it('asks for a choice only if it has private rows', async () => {
    expect(await predicted('open', 'Public')).toEqual([false, false, false]);
    expect(await predicted('split', 'Private')).toEqual([true, true, true]);
  });

  it('previews final values, and no figure that stays the same', async () => {
    await changeRules(site, 'split', { mode: 'table', measure: 'mape' });
    const page = await pageOf(admin, '/admin/problems/split/rejudge');
    expect(page).toContain('Final value 3.0 → 1.5.');
    expect(page).not.toContain('Value 1 → 1');
  });
});

it('the audit log gives a contest’s times in the judge’s zone, as it does all others', async () => {
  await played('far', { timeZone: 'Pacific/Chatham' });
  const end = iso(500);
  await admin.api('PATCH', '/contests/far', { end });
  expect(await pageOf(admin, '/admin/audit-log')).toContain(`→ ${time(Date.parse(end))}`);
});
