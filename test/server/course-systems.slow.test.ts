import { describe, expect, it } from 'vitest';
import { Client } from '../support/client.ts';
import { formOn, send } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { rosterContest } from '../support/rosters.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app } = site;
const olga = await admin.newContestant('olga');
const CANVAS = 'Student,ID,SIS Login ID,Section\n    Points Possible,,,\n';
const canvas = (...sections) => CANVAS + sections.map((cell, n) => `"Ash ${n}, Bo",7${n},,"${cell}"`).join('\n');

describe("Canvas's gradebook as a roster", async () => {
  const { preview } = await rosterContest(site);

  it.each([
    'LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\nAlder,Pia,51,pa3,A\nStudent,Test,59,ab,A',
    `${CANVAS}Pia Alder,51,pa3,A\nTest Student,59,ab,A`,
    `${CANVAS}Pia Alder,51,pa3,A\nTestteilnehmer,59,${'0a'.repeat(20)},A`,
  ])('leaves out the test student: %j', async (text) => {
    const { rows, warnings } = await preview(text);
    expect(rows).toMatchObject([{ name: 'Pia Alder', id: '51', loginId: 'pa3', email: '' }]);
    expect(warnings).toEqual([expect.stringMatching(/name nobody: 2 \(Points Possible\), 4 /)]);
  });

  it('takes no assignment for a column of its own', async () => {
    const text = 'Student,ID,SIS Login ID,Section,Password (7),Class (8)\nPia Alder,51,pa3,A,10.00,9.00';
    expect((await preview(text)).rows).toMatchObject([{ affiliation: '', fault: null }]);
  });
});

describe('a login id', async () => {
  const first = await rosterContest(site);
  await first.take(`${CANVAS}Lia Quist,901,LQuist7,A`);

  it('goes back to Canvas, and only to staff whose rosters gave it', async () => {
    expect(await first.grades('?for=canvas')).toContain('Lia Quist,901,LQuist7,A,0');
    const own = await rosterContest(site, { who: olga });
    await olga.post(`/admin/contests/${own.slug}/contestants`, { contestants: '901' });
    expect(await own.grades('?for=canvas')).toContain('Lia Quist,,,,0');
    expect(JSON.stringify(await own.preview(`${CANVAS}Lia Quist,901,guess,A`))).not.toContain('LQuist7');
    await own.take(`${CANVAS}Lia Quist,901,guess,A`);
    expect(await own.grades('?for=canvas')).toContain('Lia Quist,901,guess,A,0');
    expect(await own.grades('?for=canvas', admin)).toContain('Lia Quist,901,LQuist7,A,0');
  });

  it("follows an admin's correction, and is exported and erased with the account", async () => {
    await admin.post('/admin/accounts/901', { name: 'Lia Quist', loginId: 'LQuist8' });
    const { password } = (await admin.api('POST', '/users/901/password')).body;
    const lia = await Client.signedIn(site.url, '901', password);
    const data = JSON.parse((await unzipped((await lia.get('/account/data.zip')).bytes))['account.json']);
    expect(data).toMatchObject({ loginId: 'LQuist8', rosters: [{ loginId: 'LQuist8' }, { loginId: 'guess' }] });
    await admin.api('POST', `/contests/${first.slug}/messages`, { text: 'Is LQuist7 now LQuist8?' });
    const { mentions } = (await admin.api('GET', '/users/901/mentions')).body;
    expect(mentions.map(({ match }) => match)).toEqual(expect.arrayContaining(['LQuist7', 'LQuist8']));
    await admin.api('DELETE', '/users/901');
    const tables = app.db.column("SELECT name FROM sqlite_schema WHERE type = 'table'");
    expect(tables.filter((name) => /LQuist/.test(JSON.stringify(app.db.all(`SELECT * FROM ${name}`))))).toEqual([]);
  });
});

describe('a cell that may list several sections', () => {
  const long = (n) => `Introduction to the design of algorithms, autumn, lab ${n}`.replaceAll(',', '');

  it.each([
    [canvas('Lab 1 and Lab 2'), [['Lab 1', 'Lab 2', 'Lab 1 and Lab 2']]],
    [canvas('Red', 'Blue, Green, and Red'), [['Blue', 'Green', 'Red', 'Blue, Green, and Red']]],
    [canvas('Labor 1 und Labor 2'), [['Labor 1', 'Labor 2', 'Labor 1 und Labor 2']]],
    [canvas(`${long(1)} and ${long(2)}`), [[long(1), long(2)]]],
    ['Vorname,Nachname,Gruppen\nA,B,"Rot, Montag"\nC,D,Blau', [['Rot', 'Montag', 'Rot, Montag']]],
    [canvas('Algorithms and Data', 'Algorithms and Data'), []],
    ['name,section\nAda,"Mon, 10:00"\nBo,Arts and Crafts', []],
    ['name,section\nAda,Arts and Crafts\nBo,Arts and Crafts and Lab', [['Arts and Crafts', 'Lab', expect.anything()]]],
  ])('is asked about, or not: %j', async (text, options) =>
    expect((await (await rosterContest(site)).preview(text)).sections.map((one) => one.options)).toEqual(options),
  );

  it('is imported only with an answer, which the next import keeps', async () => {
    const { preview, confirm, take, grades } = await rosterContest(site);
    const text = canvas('Lab 1', 'Lab 1 and Lab 2');
    expect((await confirm(await preview(text))).body.error.message).toMatch(/"Lab 1 and Lab 2" in row 4/);
    await take(text, { sections: { 'Lab 1 and Lab 2': 'Lab 2' } });
    expect(await preview(text)).toMatchObject({ sections: [], rows: [{ match: 'same' }, { match: 'same' }] });
    await take(text);
    expect((await grades()).slice(1)).toEqual(['70,Ash 0, Bo,Lab 1,0', '71,Ash 1, Bo,Lab 2,0']);
  });

  it('is answered on the page, singly or for all, and one that was kept whole can still be split', async () => {
    const { slug, preview, imported, grades } = await rosterContest(site);
    const answer = async (typed) => {
      const batch = await preview(canvas('Lab 1 and Lab 2', 'Lab 3 and Lab 4'));
      const page = `/admin/contests/${slug}/rosters/${batch.id}`;
      await send(admin, await formOn(admin, page, page), { others: 'same', ...typed });
      await imported(batch);
      return (await grades()).slice(1).map((line) => line.split(',')[3]);
    };
    expect(await answer({ 'section-3': 'Lab 1 and Lab 2', sections: 'last' })).toEqual(['Lab 1 and Lab 2', 'Lab 4']);
    expect(await answer({})).toEqual(['Lab 1 and Lab 2', 'Lab 4']);
    expect(await answer({ 'section-3': 'Lab 1' })).toEqual(['Lab 1', 'Lab 4']);
  });
});

describe('the files of grades', async () => {
  const TESTS = { a: { input: 'A', answer: '1', points: '30' }, b: { input: 'B', answer: '2', points: '12.5' } };
  const TITLES = { p: 'Sums', q: 'Sums', r: 'Final Score (12)' };
  for (const [slug, title] of Object.entries(TITLES)) await makeProblem(site, slug, { title }, TESTS);
  const course = (problems, more) => rosterContest(site, { problems, name: 'Term', rule: 'points', ...more });

  it('for Moodle hold no blank or shared key, and the page says who is left out', async () => {
    const { slug, take, grades } = await course(['p']);
    await take(
      'name,ID number,email\nAl Ek,e1,al@x.example\nBo Ek,e2,home@x.example\nCy Ek,e3,home@x.example\nDi Ek,,',
    );
    expect(await grades('?for=moodle')).toEqual([
      'ID number,Username,Name,Sums (max 42.5),Term: total (max 42.5)',
      ...['e1,al.ek,Al Ek,0,0', 'e2,bo.ek,Bo Ek,0,0', 'e3,cy.ek,Cy Ek,0,0'],
    ]);
    expect((await grades('?for=moodle&key=email')).slice(1)).toEqual(['e1,al@x.example,al.ek,Al Ek,0,0']);
    expect((await admin.api('GET', `/contests/${slug}/gradebook.csv?for=moodle`)).headers.get('rows-left-out')).toBe(
      '1',
    );
    const { text } = await admin.get(`/admin/contests/${slug}/gradebook?key=email`);
    expect(text).toContain('(bo.ek): Somebody else has the same e-mail address.');
    expect(text).toContain('(di.ek): No roster of yours gave their e-mail address.');
  });

  it('for Canvas have no byte-order mark, a row of maxima, and titles that it reads as they are meant', async () => {
    const { slug, take, grades } = await course(['p', { slug: 'q', weight: 2 }, 'r']);
    await take('id,name\n601,Points Possible');
    expect((await admin.get(`/contests/${slug}/gradebook.csv?for=canvas`)).bytes[0]).toBe('"'.charCodeAt(0));
    expect(await grades('?for=canvas')).toEqual([
      'Student,ID,SIS Login ID,Section,A: Sums,B: Sums,Final score [12],Term: total',
      'Points Possible,,,,42.5,85,42.5,170',
      'Points possible,601,,,0,0,0,0',
    ]);
  });

  it.each([
    ['icpc', '"Points Possible",,,,1,1'],
    ['stars', '"Points Possible",,,,,'],
  ])('give the maximum under %s, if there is one', async (rule, line) => {
    const { slug } = await course(['p'], { rule });
    expect((await admin.get(`/contests/${slug}/gradebook.csv?for=canvas`)).text.split('\r\n')[1]).toBe(line);
  });

  it('keep the title of a problem that has not opened from an assistant', async () => {
    const { slug, grades } = await course(['p', { slug: 'r', opensAt: site.iso(30) }]);
    await admin.api('PUT', `/contests/${slug}/staff/olga`, { role: 'assistant' });
    expect((await grades('?for=canvas', olga))[0]).toMatch(/Section,Sums,B,Term/);
  });
});
