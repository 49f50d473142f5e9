import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { ADMIN_PASSWORD, Client, multipart } from '../../support/client.ts';
import { CONTEST } from '../contest/seed.ts';

// Each gives a case's `send`, which takes the site and resolves to the reply's status.

/** `who` picks the headers that identify the sender. */
export const sending =
  (method: string, path: string, { who = () => ({}), headers = {}, body = undefined } = {}) =>
  (site) =>
    new Promise((resolve, reject) => {
      const options = { method, agent: false, headers: { origin: site.url, ...who(site), ...headers } };
      request(site.url + path, options, (reply) => reply.resume().on('end', () => resolve(reply.statusCode)))
        .on('error', reject)
        .end(body);
    });

export const contestant = (site) => site.others[0].browser;
export const contestantsScript = (site) => site.others[0].api;
export const adminsScript = (site) => site.admin.api;
export const admin = (site) => site.admin.browser;

export const setter = (site) => site.setter.browser;
export const settersScript = (site) => site.setter.api;
export const organiser = (site) => site.organiser.browser;
export const organisersScript = (site) => site.organiser.api;

/** Gives the site a setter, and an organiser of its contest. */
export async function addStaff(site) {
  const client = await Client.signedIn(site.url, 'admin', ADMIN_PASSWORD);
  for (const role of ['setter', 'organiser']) {
    const person = await client.newContestant(role);
    site[role] = {
      client: person,
      api: { authorization: `Bearer ${person.token}` },
      browser: { cookie: person.cookie },
    };
  }
  await client.api('PATCH', '/users/setter', { role: 'setter' });
  await client.api('PUT', `${CONTEST}/staff/organiser`, { role: 'organiser' });
}

/** The body is made beforehand, since making it would hold this process, whose polls are the measure. */
export async function posting(path: string, who, parts) {
  const encoded = new Response(multipart(parts));
  const headers = { 'content-type': encoded.headers.get('content-type') };
  return sending('POST', path, { who, headers, body: Buffer.from(await encoded.arrayBuffer()) });
}

export const form = (path: string, body: string, who = undefined) =>
  sending('POST', path, { who, body, headers: { 'content-type': 'application/x-www-form-urlencoded' } });

export function file(path: string, field: string, content: string | Buffer, who, name = 'file') {
  const head = `--cut\r\nContent-Disposition: form-data; name="${field}"; filename="${name}"\r\n\r\n`;
  const body = Buffer.concat([head, content, '\r\n--cut--\r\n'].map((part) => Buffer.from(part)));
  return sending('POST', path, { who, body, headers: { 'content-type': 'multipart/form-data; boundary=cut' } });
}

/** Bytes written all at once on one connection, which their last request must close. */
export function raw(text: string) {
  const bytes = Buffer.from(text);
  return async ({ url }) => {
    const { hostname, port } = new URL(url);
    const socket = connect(Number(port), hostname).resume();
    socket.write(bytes);
    await once(socket, 'close').catch(() => {});
    return 'closed';
  };
}

/** Requests sent without waiting for replies. `rest` is all that follows each one's Host header. */
export function pipelined(count: number, pathOf: (turn: number) => string, rest = '\r\n') {
  const requests = Array.from({ length: count }, (_, turn) => `GET ${pathOf(turn)} HTTP/1.1\r\nHost: x\r\n${rest}`);
  return raw(`${requests.join('')}GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n`);
}

export const endContest = (who) => (site) =>
  sending('PATCH', `/api/v1${CONTEST}`, { who, body: JSON.stringify({ end: new Date().toISOString() }) })(site);

export const latestSubmission = (browser, script) => async (site) => {
  const listed = await fetch(`${site.url}/api/v1/submissions`, { headers: script(site) });
  return sending('GET', `/submissions/${(await listed.json()).submissions[0].id}`, { who: browser })(site);
};
