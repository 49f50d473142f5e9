import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { get as getPlain } from 'node:http';
import { connect } from 'node:http2';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { DOMAIN, startCaddy } from '../support/caddy.ts';
import { startNginx } from '../support/deploy.ts';
import { judgeForFile, scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';

const MIB = 2 ** 20;
// On Linux all of 127.0.0.0/8 is loopback, so a client can have another address than the proxy.
const CLIENT = '127.0.0.2';
const CDN = '127.0.0.3';

const site = await judgeForFile({ LINEJUDGE_BEHIND_PROXY: 'true', LINEJUDGE_OUTPUT_MIB: '64' });
const { admin } = site;
const INPUT = Array.from({ length: 300_000 }, (_, line) => `${line}\n`).join('');
const MEBIBYTE = `${'7'.repeat(63)}\n`.repeat(MIB / 64);
await makeProblem(site, 'large', {}, { a: { input: [INPUT, 'a.in'], answer: [MEBIBYTE.repeat(48), 'a.ans'] } });
await site.newContest('cup', ['large']);
const ada = await admin.newContestant('ada');
const PROBLEM = '/api/v1/contests/cup/problems/large';

/** Ada's connection to a proxy, from `localAddress`. */
function visit({ url, certificate, servername }, localAddress = CLIENT) {
  const session = connect(url, { ca: certificate, servername, localAddress });
  onTestFinished(() => session.destroy());
  const open = (path, headers = {}) =>
    session.request({ ':path': path, ...(servername && { ':authority': servername }), cookie: ada.cookie, ...headers });
  async function replyTo(stream) {
    const [headers] = await once(stream, 'response');
    return { status: headers[':status'], headers, body: Buffer.concat(await stream.toArray()) };
  }
  return { open, replyTo, get: (path, headers) => replyTo(open(path, headers)) };
}

/** What the judge makes of a request that claims to be forwarded. */
async function seenByJudge(proxy, from, forwardedFor) {
  let seen;
  const note = ({ request: { url, ip, hostname, protocol } }) => {
    if (url === '/healthz') seen = { ip, hostname, protocol };
  };
  subscribe('http.server.response.finish', note);
  onTestFinished(() => unsubscribe('http.server.response.finish', note));
  const claims = { 'x-forwarded-for': forwardedFor, 'x-forwarded-host': 'other.example', 'x-forwarded-proto': 'http' };
  await visit(proxy, from).get('/healthz', claims);
  return seen;
}

describe.skipIf(lacks('Caddy', 'Pebble'))('deploy/Caddyfile, with a certificate from Pebble', () => {
  const authorization = `Bearer ${ada.token}`;
  let caddy;
  beforeAll(async () => {
    caddy = await startCaddy(site.url, scratchFolder());
  });
  afterAll(() => caddy?.stop());

  it('redirects HTTP, and compresses a page', async () => {
    const [redirect] = await once(
      getPlain(`${caddy.plainUrl}/contests/cup`, { headers: { host: DOMAIN } }),
      'response',
    );
    expect(redirect.resume().headers.location).toMatch(/^https:\/\/judge\.test(:\d+)?\/contests\/cup$/);
    const { body } = await visit(caddy).get('/contests/cup/problems/large', { 'accept-encoding': 'gzip' });
    expect(`${gunzipSync(body)}`).toContain(`https://${DOMAIN}/api/v1`);
  });

  function beginUpload(visitor) {
    const headers = { ':method': 'POST', authorization, 'content-type': 'multipart/form-data; boundary=end' };
    const upload = visitor.open(`${PROBLEM}/submissions`, headers);
    upload.write('--end\r\nContent-Disposition: form-data; name="a"; filename="a.out"\r\n\r\n');
    return upload;
  }

  it('passes on a large upload while it is still being sent', async () => {
    const visitor = visit(caddy);
    const upload = beginUpload(visitor);
    upload.write(MEBIBYTE.repeat(24));
    const temporary = site.app.blobs.temporaryFolder;
    const sizeOf = (name) => statSync(join(temporary, name), { throwIfNoEntry: false })?.size ?? 0;
    await expect.poll(() => Math.max(...readdirSync(temporary).map(sizeOf))).toBeGreaterThan(23 * MIB);
    upload.end(`${MEBIBYTE.repeat(24)}\r\n--end--\r\n`);
    const { id } = JSON.parse((await visitor.replyTo(upload)).body);
    const { body } = await visitor.get(`/api/v1/submissions/${id}?wait=60`, { authorization });
    expect(JSON.parse(body).verdict).toBe('accepted');
  });

  it("passes on the judge's own refusal of an upload that is too large", async () => {
    const visitor = visit(caddy);
    const upload = beginUpload(visitor).end(`${MEBIBYTE.repeat(80)}\r\n--end--\r\n`);
    const [headers] = await once(upload, 'response');
    const [body] = await once(upload, 'data');
    expect([headers[':status'], `${body}`]).toEqual([413, expect.stringContaining('64 MiB')]);
  });

  it('resumes a download, unless the file has changed', async () => {
    const { get } = visit(caddy);
    const getInput = (headers) => get(`${PROBLEM}/tests/a/input`, { authorization, ...headers });
    const { etag } = (await getInput()).headers;
    const range = 'bytes=1000-';
    for (const condition of [{}, { 'if-range': etag }, { 'if-match': etag }]) {
      const { status, body } = await getInput({ range, ...condition });
      expect([status, `${body}` === INPUT.slice(1000)]).toEqual([206, true]);
    }
    const { status, body } = await getInput({ range, 'if-range': '"older"' });
    expect([status, `${body}` === INPUT]).toEqual([200, true]);
    const part = await get('/static/site.css', { range: 'bytes=0-1999', 'accept-encoding': 'gzip' });
    expect([part.status, part.body.length]).toEqual([206, 2000]);
  });

  it("does not hold back a live page's events", async () => {
    let events = '';
    const stream = visit(caddy).open('/contests/cup/live', { 'accept-encoding': 'gzip' });
    stream.on('data', (chunk) => (events += chunk));
    await expect.poll(() => events, { timeout: 10_000 }).toContain('event: time');
    await admin.api('POST', '/contests/cup/messages', { text: 'Lunch is here' });
    await expect.poll(() => events, { timeout: 10_000 }).toContain('Lunch is here');
  });

  it("tells the judge the client's address, whatever the client claims", async () => {
    expect(await seenByJudge(caddy, CLIENT, '203.0.113.9')).toEqual({
      ip: CLIENT,
      hostname: DOMAIN,
      protocol: 'https',
    });
  });
});

describe('behind a CDN', () => {
  async function believesOnlyTheCdn(proxy) {
    onTestFinished(() => proxy.stop());
    // A CDN adds the client's address after any that the client sent.
    const forwarded = '203.0.113.9, 198.51.100.7';
    expect(await seenByJudge(proxy, CDN, forwarded)).toMatchObject({ ip: '198.51.100.7', protocol: 'https' });
    expect((await seenByJudge(proxy, CDN, forwarded)).hostname).not.toBe('other.example');
    expect((await seenByJudge(proxy, CLIENT, forwarded)).ip).toBe(CLIENT);
  }

  it.skipIf(lacks('Caddy', 'Pebble'))("the Caddyfile's commented lines believe only the CDN", async () => {
    const changes = {
      '#@cdn remote_ip 192.0.2.0/24': `@cdn remote_ip ${CDN}`,
      '#reverse_proxy': 'reverse_proxy',
      '#\timport': 'import',
      '#\theader_up': 'header_up',
      '#}': '}',
    };
    await believesOnlyTheCdn(await startCaddy(site.url, scratchFolder(), changes));
  });

  it.skipIf(lacks('nginx'))("nginx's commented lines believe only the CDN", async () => {
    const changes = {
      '#set_real_ip_from 192.0.2.0/24': `set_real_ip_from ${CDN}`,
      '#real_ip_header': 'real_ip_header',
    };
    await believesOnlyTheCdn(await startNginx(site.url, scratchFolder(), { changes }));
  });
});
