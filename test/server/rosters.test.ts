import { describe, expect, it } from 'vitest';
import { Client, multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { zipOf } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, app } = site;
await site.newContest('class', ['sahara'], { entry: 'roster' });

const send = (content) => admin.api('POST', '/contests/class/rosters', multipart({ roster: [content, 'class.csv'] }));
const preview = async (content) => (await send(content)).body;

async function confirmed({ id }) {
  await admin.api('POST', `/contests/class/rosters/${id}/confirm`);
  const batch = async () => (await admin.api('GET', `/contests/class/rosters/${id}`)).body;
  await expect.poll(async () => (await batch()).state).toBe('done');
  return (await batch()).accounts;
}

describe('a roster as spreadsheets save it', () => {
  const CLEAN = 'username,name,affiliation\nzoe,"Müller, Zoë",North\njose,José,South\n';
  const TABS = 'username\tname\taffiliation\r\nzoe\tMüller, Zoë\tNorth\r\njose\tJosé\tSouth\r\n';

  it.each([
    ['clean', CLEAN],
    ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with semicolons', 'sep=;\nusername;name;affiliation\nzoe;Müller, Zoë;North\njose;José;South'],
    [
      'with a title, blank rows and other headers',
      'Class 9b, autumn,,\n,,\nUser Name,FULL NAME , School\n\nzoe, "Müller, Zoë",North \n,,\njose,José,South\n',
    ],
    [
      'with split names and other columns',
      'Login;E-mail;First name;Last name;Institution\nzoe;z@x;Müller,;Zoë;North\njose;;José;;South\n',
    ],
    ['with every column of a spreadsheet', CLEAN.replaceAll('\n', `${','.repeat(16_381)}\n`)],
    ['in Windows-1252', Buffer.from(CLEAN, 'latin1')],
    ['as Unicode text', Buffer.from(`\ufeff${TABS}`, 'utf16le')],
  ])('%s', async (_form, content) => {
    expect((await preview(content)).rows).toMatchObject([
      { action: 'create', username: 'zoe', name: 'Müller, Zoë', affiliation: 'North' },
      { action: 'create', username: 'jose', name: 'José', affiliation: 'South' },
    ]);
  });

  it.each([
    ['an open quote', `name\n${'Ada\n'.repeat(30)}"Zoë\nJosé\n`, /not a well-formed table/],
    ['a row of commas', ','.repeat(100_000), /^Row 1 is longer than the limit of 32 KiB/],
    ['a long row over many lines', `name\nAda\n${'"\n",'.repeat(10_000)}\nBo\n`, /^Row 3 is longer than the limit/],
    ['an open quote near the top', 'name,school\n"Ada,North\n', /not a well-formed table/],
    ['a workbook', zipOf({ '[Content_Types].xml': '' }), /choose Save As and then CSV/],
  ])('is refused with %s', async (_fault, content, message) =>
    expect((await preview(await content)).error.message).toMatch(message),
  );
});

describe('importing', () => {
  it('lists every bad row by its number, and changes nothing until confirmed', async () => {
    const batch = await preview(
      'name,username,password\nAda,ada,\n\nBad,a b,\nTwin,ADA,\nShort,s,123\nLovelace, Ada,x,y\nBig,1.23457E+11,\nOwn,own,my own password\n',
    );
    expect(batch.rows.filter(({ fault }) => fault).map(({ row, fault }) => `${row} ${fault}`)).toEqual([
      expect.stringMatching(/^4 The username/),
      '5 Row 2 has the same username.',
      expect.stringMatching(/^6 The password/),
      expect.stringMatching(/^7 It has more cells/),
      expect.stringMatching(/^8 The spreadsheet has rounded/),
    ]);
    expect(app.db.number('SELECT count(*) FROM users')).toBe(1);

    const [ada, own] = await confirmed(batch);
    expect(own.password).toBe('my own password');
    expect((await (await Client.signedIn(site.url, 'ada', ada.password)).input('class/sahara', 'small')).status).toBe(
      200,
    );
  });

  it('makes each row its own contestant when the id column is empty, and nobody twice', async () => {
    const roster = 'id,team name,school\n,Owls,New School\n,Owls,New School\n,猫,New School\n';
    expect((await confirmed(await preview(roster))).map(({ username }) => username)).toEqual([
      'owls',
      'owls2',
      'delta67',
    ]);
    expect((await preview(roster)).rows.map(({ action }) => action)).toEqual(['keep', 'keep', 'keep']);
  });

  it('makes new slips only for those who never signed in', async () => {
    const address = (await admin.post('/admin/contests/class/new-passwords')).headers.get('location');
    await expect
      .poll(async () => (await admin.get(`${address}/passwords.csv`)).text.match(/^"\w+"/gm))
      .toEqual(['"own"', '"owls"', '"owls2"', '"delta67"']);
  });

  it('leaves alone a pupil who signs in while new slips are being made', async () => {
    const [pupil] = await confirmed(await preview(`name\n${'Pupil\n'.repeat(12)}`));
    const address = (await admin.post('/admin/contests/class/new-passwords')).headers.get('location');
    const signIn = () => site.stranger.api('POST', '/tokens', pupil);
    expect((await signIn()).status).toBe(201);
    const slips = () => admin.get(`${address}/passwords.csv`);
    await expect.poll(async () => (await slips()).status).toBe(200);
    expect((await slips()).text.match(/^"pupil\d*"/gm)).toHaveLength(11);
    expect((await signIn()).status).toBe(201);
  });
});
