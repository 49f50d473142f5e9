import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { accentCss } from '../../server/domain/site/colours.ts';
import { Client, multipart, PASSWORD } from '../support/client.ts';
import { formOn, send, sendAndConfirm } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';
import { cookieIn } from '../support/second-factor.ts';
import { unzipped } from '../support/zip.ts';

const site = await judgeForFile();
const { admin, stranger, iso } = site;
const DAY = 24 * 60;

describe("the site's identity", () => {
  it('is absent from a new judge', async () => {
    const { text } = await stranger.get('/register');
    expect(text).toContain('· Linejudge</title>');
    expect(text).not.toMatch(/name="(email|terms)"|accent\.css|Contact/);
    for (const path of ['/terms', '/privacy', '/forgot-password']) expect((await stranger.get(path)).status).toBe(404);
  });

  it('reaches titles, the icon, previews, the sign-in page and the archive, as text', async () => {
    const fields = {
      name: 'A <b>"club"',
      contact: 'help@example.org',
      colour: '#FF0',
      frontPage: 'Tom & *Jo* <script>',
    };
    await admin.api('PATCH', '/site', fields);
    await admin.post('/admin/site/logo', multipart({ picture: ['<svg onload="alert(1)"/>', 'Logo.SVG'] }));
    expect((await admin.post('/admin/site/logo', multipart({ picture: ['text', 'logo.png'] }))).status).toBe(400);
    expect((await stranger.api('GET', '/site')).body).toEqual({ ...fields, colour: '#ffff00', privacy: '', terms: '' });
    const { text } = await stranger.get('/');
    expect(text).toContain('· A &lt;b&gt;&#34;club&#34;</title>');
    expect(text).toContain('content="Tom &amp; Jo &lt;script&gt;"');
    expect(text).toContain('<em>Jo</em> &lt;script&gt;');
    const logo = await stranger.get(/rel="icon" href="([^"]+)/.exec(text)[1]);
    expect([logo.text, logo.headers.get('content-security-policy')]).toEqual([
      '<svg onload="alert(1)"/>',
      expect.stringContaining('sandbox'),
    ]);
    expect((await stranger.get('/sign-in')).text).toMatch(/ask an admin\.\s*<a href="mailto:help@example.org"/);

    await site.newContest('past', [], { start: iso(-60), end: iso(-30) });
    await admin.api('PATCH', '/contests/past/results', { answersPublished: true });
    const files = await unzipped((await admin.api('GET', '/contests/past/archive.zip')).bytes);
    expect(`${files['index.html']}`).toMatch(/<img src="files\/\w+\.svg" alt=""><bdi>A &lt;b/);
    expect(`${files['site.css']}`).toContain(accentCss('#ffff00'));
  });

  it.each([{ colour: 'red;}' }, { name: 'a\nb' }, { terms: 'x'.repeat(50_001) }, { title: 'x' }])(
    'refuses case %#',
    async (change) => expect((await admin.api('PATCH', '/site', change)).status).toBe(400),
  );

  it('keeps any accent readable on a page, light and dark', () => {
    const light = (hex) =>
      [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
        const part = Number.parseInt(hex.substr(1 + 2 * index, 2), 16) / 255;
        return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
      }, 0.05);
    const contrast = (a, b) => Math.max(light(a) / light(b), light(b) / light(a));
    const colours = fc.uint8Array({ minLength: 3, maxLength: 3 }).map((rgb) => `#${Buffer.from(rgb).toString('hex')}`);
    const isReadable = (colour) => {
      const [accent, soft, darkAccent, darkSoft] = accentCss(colour).match(/#\w{6}/g);
      const pairs = [
        ...['#ffffff', '#f0f2f6', soft].map((background) => [accent, background]),
        ...['#232937', '#0d1730', darkSoft].map((background) => [darkAccent, background]),
        ['#555d70', soft],
        ['#a7afc1', darkSoft],
      ];
      return pairs.every((pair) => contrast(...pair) >= 4.5);
    };
    fc.assert(fc.property(colours, isReadable), { seed: 1, examples: [['#000000'], ['#ffffff']] });
  });
});

it('the front page leads with what is running or next, and lists the past by year', async () => {
  const times = { later: [9, 10], next: [1, 2], now: [-1, 1], old: [-800, -799] };
  for (const [slug, [start, end]] of Object.entries(times))
    await site.newContest(slug, [], { start: iso(start * DAY), end: iso(end * DAY) });
  const { text } = await stranger.get('/');
  expect([...text.matchAll(/href="\/contests\/(\w+)"><bdi>/g)].map(([, slug]) => slug)).toEqual([
    ...['now', 'next', 'later', 'practice', 'past', 'old'],
  ]);
  expect(text).toMatch(new RegExp(`Starts in <span role="timer".*Ended · ${iso(-800 * DAY).slice(0, 4)}`, 's'));
});

describe('terms', () => {
  const versionsOf = async (client) =>
    JSON.parse((await unzipped((await client.get('/account/data.zip')).bytes))['account.json']).consents.map(
      ({ version }) => version,
    );

  it('are agreed to on registering, and again once they change, without stopping an upload', async () => {
    await admin.api('PATCH', '/site', { terms: 'Be kind.\nShare nothing.' });
    const ada = new Client(site.url);
    const form = await formOn(ada, '/register', '/register');
    const typed = { username: 'ada', name: 'Ada', password: PASSWORD };
    expect((await send(ada, form, typed)).status).toBe(400);
    ada.cookie = cookieIn(await send(ada, form, { ...typed, terms: '1' }));

    const save = async (terms) => sendAndConfirm(admin, await formOn(admin, '/admin/site', '/admin/site'), { terms });
    await save('Be kind.\r\nShare nothing.\r\n');
    expect((await ada.get('/')).status).toBe(200);
    await save('Be very kind.');
    const { headers } = await ada.get('/contests/now/scoreboard');
    const asking = headers.get('location');
    expect(asking).toBe('/terms?next=%2Fcontests%2Fnow%2Fscoreboard');
    const upload = await ada.post(
      '/contests/practice/problems/sahara/submissions',
      multipart({ small: ['x', 'a.out'] }),
    );
    expect([upload.status, site.app.db.number('SELECT count(*) FROM submissions')]).toEqual([303, 1]);

    const agreeing = await formOn(ada, asking, '/terms');
    expect([(await send(ada, agreeing, { terms: '1' })).status, await versionsOf(ada)]).toEqual([400, [1]]);
    expect((await send(ada, agreeing)).headers.get('location')).toBe('/contests/now/scoreboard');
    expect(await versionsOf(ada)).toEqual([2, 1]);
    expect((await stranger.get('/terms?version=1')).text).toContain('Share nothing');
  });

  it('are asked of an account that staff made, until they are removed', async () => {
    const bo = await admin.newContestant('bo');
    expect((await bo.get('/')).status).toBe(303);
    await admin.api('PATCH', '/site', { terms: '' });
    expect((await bo.get('/')).status).toBe(200);
  });
});
