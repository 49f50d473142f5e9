import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';

const site = await judgeForFile();
const { admin } = site;
let contests = 0;

async function contest() {
  const slug = `c${++contests}`;
  const rosters = `/contests/${slug}/rosters`;
  await site.newContest(slug, [], { entry: 'roster' });
  const preview = async (content, more) =>
    (await admin.api('POST', rosters, multipart({ roster: [content, 'r.csv'], ...more }))).body;
  return {
    slug,
    preview,
    found: async (content) =>
      (await preview(content)).rows.map(({ match, action, username }) => `${match} ${action} ${username}`),
    async take(content, choices) {
      const { id } = await preview(content);
      await admin.api('POST', `${rosters}/${id}/confirm`, { choices });
      await expect.poll(async () => (await admin.api('GET', `${rosters}/${id}`)).body.state).toBe('done');
    },
    people: async () =>
      (await admin.scoreboard(slug)).map(({ username, name, affiliation }) => `${username}: ${name}, ${affiliation}`),
  };
}

describe('a roster finds the people that it has', () => {
  const CLASS = 'name,class\nMaria Garcia,9b\nJohn Smth,9b\nAnn Lee,9b\nOmar Haddad,9b\n';

  it('in the next week, with a name and a class corrected', async () => {
    const first = await contest();
    const second = await contest();
    await first.take(CLASS);
    const corrected = CLASS.replace('Smth', 'Smith').replace('Lee,9b', 'Lee,9c');
    expect(await second.found(corrected)).toEqual([
      'same enter maria.garcia',
      'conflict refuse ',
      'corrected enter ann.lee',
      'same enter omar.haddad',
    ]);
    await first.take(corrected);
    expect(await first.people()).toEqual([
      'ann.lee: Ann Lee, 9c',
      'john.smth: John Smith, 9b',
      'maria.garcia: Maria Garcia, 9b',
      'omar.haddad: Omar Haddad, 9b',
    ]);
    expect(await first.found('name,class\nMaria Gracia,9b')).toEqual(['conflict refuse ']);
    expect(await first.found('name,class\nMaria Garcia,7a\nTom Ray,7a')).toEqual([
      'new create maria.garcia2',
      'new create tom.ray',
    ]);
    expect((await admin.api('POST', `/contests/${second.slug}/contestants`, { from: first.slug })).body).toEqual({
      entered: 4,
    });
  });

  it("and does not take another class's id for its own", async () => {
    const first = await contest();
    const second = await contest();
    const third = await contest();
    await first.take('id,name,class\n101,Alice Adams,8a\n007,Bob Brown,8a');
    const zoe = 'id,name,class\n101,Zoe Young,8b';
    expect((await second.preview(zoe)).rows).toMatchObject([
      { match: 'conflict', action: 'refuse', fault: '101 belongs to Alice Adams (8a, 101).' },
    ]);
    await second.take(zoe, { 2: 'new' });
    expect(await third.found(`${zoe}\n7.0,Bob Brown,8a`)).toEqual(['same enter zoe.young', 'same enter 007']);
    expect(await third.found('id,name\n101.0,Alice M. Adams')).toEqual(['corrected enter 101']);
  });

  it('and renames no pupil of another contest on a likeness', async () => {
    const first = await contest();
    const second = await contest();
    await first.take('id,name\n555,Danielle Roy');
    expect(await second.found('id,name\n555,Daniel Roy')).toEqual(['conflict refuse 555']);
    expect(await first.found('id,name\n555,Daniel Roy')).toEqual(['corrected keep 555']);
  });

  it('by name alone only in a new copy of their list', async () => {
    const first = await contest();
    const second = await contest();
    await admin.newContestant('stranger', { name: 'Uma Patel' });
    await first.take('name\nVera Holt\nWim Smit\nXena Ford');
    expect(await second.found('name\nUma Patel\nVera Holt\nWim Smit')).toEqual([
      'conflict refuse ',
      'same enter vera.holt',
      'same enter wim.smit',
    ]);
    expect(await second.found('name\nVera Holt\nYan Li')).toEqual(['conflict refuse ', 'new create yan.li']);

    const page = `/admin/contests/${second.slug}/rosters/${(await second.preview('name\nUma Patel')).id}`;
    expect((await admin.post(page)).text).toContain('Choose what happens to row 2.');
    await admin.post(page, { others: 'new' });
    await expect.poll(second.people).toEqual(['uma.patel: Uma Patel, ']);
  });

  it.each([
    ['student id', ['7101', '7102', '7103'], '7120'],
    ['ID number', ['A-1', 'A-2', 'A-3'], 'A-20'],
    ['email', ['a@y.org', 'b@y.org', 'c@y.org'], 'bb@y.org'],
  ])('with one corrected %s', async (column, [a, b, c], corrected) => {
    const first = await contest();
    const second = await contest();
    const rosterWith = (id) => `${column},name\n${a},Kai ${a}x\n${id},Lou ${b}x\n${c},Max ${c}x`;
    const matches = async (where) => (await where.preview(rosterWith(corrected))).rows.map(({ match }) => match);
    await first.take(rosterWith(b));
    expect(await matches(second)).toEqual(['same', 'conflict', 'same']);
    expect(await matches(first)).toEqual(['same', 'corrected', 'same']);
    await first.take(rosterWith(corrected));
    expect([(await first.people()).length, await matches(first)]).toEqual([3, ['same', 'same', 'same']]);
  });

  it('and asks about a namesake with another identifier, unless both are listed or their sections differ', async () => {
    const { take, preview } = await contest();
    const matches = async (content) => (await preview(content)).rows.map(({ match }) => match);
    await take('id,name,section\n801,Noor Aziz,A\n802,Pia Kern,A');
    expect(await matches('id,name\n810,Noor Aziz')).toEqual(['conflict']);
    expect(await matches('username,name\nnoor,Noor Aziz\n802,Pia Kern')).toEqual(['conflict', 'same']);
    expect(await matches('id,name\n810,Noor Aziz\n801,Noor Aziz')).toEqual(['new', 'same']);
    expect(await matches('id,name,section\n810,Noor Aziz,B')).toEqual(['new']);
  });

  it('by username, beside an id that repeats', async () => {
    const { rows, ignoredColumns } = await (await contest()).preview('username,team id\nu1,7\nu2,7');
    expect([rows.map(({ action }) => action), ignoredColumns]).toEqual([['create', 'create'], ['team id']]);
  });

  it('by e-mail address, unless siblings share it', async () => {
    const first = await contest();
    const second = await contest();
    await first.take('name,email\nIda Berg,ida@x.org\nPer Dahl,home@x.org\nLiv Dahl,home@x.org');
    expect(await second.found('name,email\nIda Berg Holm,IDA@x.org\nLiv Dahl,home@x.org\nPer Dahl,home@x.org')).toEqual(
      ['corrected enter ida.berg', 'same enter liv.dahl', 'same enter per.dahl'],
    );
  });
});

describe('a roster is read as it is meant', async () => {
  const { preview } = await contest();
  const names = async (content, more) => (await preview(content, more)).rows.map(({ name }) => name);

  it.each([
    ['name\tfrom\nTeam 1\tSchool 4\nTeam 2\tSchool 7', ['Team 1', 'Team 2']],
    ['name,from\nTeam,School\nOwls,North', ['Team', 'Owls']],
    ['Team,,\nname,class,id\nOwls,9b,', ['Owls']],
  ])('with rows that look like headers: %j', async (content, expected) =>
    expect(await names(content)).toEqual(expected),
  );

  it("from Canvas's gradebook", async () => {
    const { rows, warnings } = await preview(
      'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n' +
        '"Noether, Emmy",9001.0,s1,emmy@uni.edu,Section 2,7\n"Student, Test",9,,ab12,Section 2,\n',
    );
    expect(rows).toMatchObject([
      { name: 'Noether, Emmy', username: '9001', id: '9001', email: 'emmy@uni.edu', group: 'Section 2' },
    ]);
    expect(warnings).toEqual([expect.stringContaining('3 (Points Possible)')]);
  });

  it("from Moodle's participants", async () => {
    const { rows } = await preview(
      '"First name","Last name","ID number","Email address",Groups,class\nKurt,Gödel,A-17,kurt@uni.at,Tuesday,9b\n',
    );
    expect(rows).toMatchObject([
      { username: 'kurt.godel', id: 'A-17', email: 'kurt@uni.at', group: 'Tuesday', affiliation: '9b' },
    ]);
  });

  it('in the code page that is chosen, and says that one has to be', async () => {
    const bytes = Buffer.from('name\r\n\xa3ukasz \x8a\r\n', 'latin1');
    expect(await preview(bytes)).toMatchObject({
      rows: [{ name: '£ukasz Š' }],
      warnings: [expect.stringContaining('not UTF-8')],
    });
    expect(await preview(bytes, { encoding: 'windows-1250' })).toMatchObject({
      rows: [{ name: 'Łukasz Š' }],
      warnings: [],
    });
  });
});
