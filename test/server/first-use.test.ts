import { expect, it } from 'vitest';
import { roomAddresses } from '../../server/base/addresses.ts';
import { addressToHandOut } from '../../server/web/http/site-address.ts';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { DOUBLES, makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, iso } = site;

it('refuses a program among files matched by name, but takes any name in a slot', async () => {
  const ada = await admin.newContestant('ada');
  const send = (field) => ada.send('practice/sahara', { [field]: ['print("FREE")', 'small.py'] });
  expect((await send('files')).body.error.message).toMatch(/small.py looks like your program.*rename it to small.out/);
  expect((await send('small')).status).toBe(202);
});

it('names the file that a refused form has lost', async () => {
  const form = { title: 'Twice', statement: 'Double it.', slug: 'Bad Slug', solver: [DOUBLES, '<b>.js'] };
  expect((await admin.post('/admin/new-problem', multipart(form))).text).toContain('Choose &lt;b&gt;.js again');
});

it('warns of a contest that cannot be played, and of a figure that is missing', async () => {
  await makeProblem(site, 'bare', { statement: '![A map](map.png)' });
  expect((await admin.get('/admin/problems/bare')).text).toContain('figure that has not been uploaded');
  const warnings = async (...contest) => (await site.newContest(...contest)).warnings.join();
  expect(await warnings('empty', [])).toMatch('no problems');
  expect(await warnings('untested', ['bare'])).toMatch('bare has no secret test case');
  expect(await warnings('past', [], { start: iso(-20), end: iso(-10) })).toMatch('The contest is over');
  expect((await admin.get('/admin')).text).toMatch(/untested.*bare has no secret test case/);
});

it("makes a contest's short name from its name", async () => {
  await admin.post('/admin/new-contest', { name: 'Größte Städte: Łódź', slug: '', rule: 'icpc' });
  expect((await admin.api('GET', '/contests/grosste-stadte-lodz')).status).toBe(200);
});

it('hands out no address that works only on this computer', () => {
  const handedOut = (listening, hostname) =>
    addressToHandOut({
      app: { settings: { host: listening } },
      request: { hostname, host: `${hostname}:3000`, protocol: 'http', socket: { localPort: 3000 } },
    });
  expect(handedOut('127.0.0.1', 'localhost').isPrivate).toBe(true);
  expect(handedOut('0.0.0.0', 'judge.test')).toEqual({ site: 'http://judge.test:3000', isPrivate: false });
  const [room] = roomAddresses();
  expect(handedOut('0.0.0.0', '127.0.0.1')).toEqual({ site: `http://${room ?? '127.0.0.1'}:3000`, isPrivate: !room });
});
