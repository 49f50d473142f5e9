import { setTimeout as sleep } from 'node:timers/promises';
import { checkReply } from './check-reply.ts';

export const ADMIN_PASSWORD = 'admin-password';
export const PASSWORD = 'contestant-password';

/** A multipart body. A string is a text field; `[content, name]` is a file; a list of those is several. */
export function multipart(parts) {
  const body = new FormData();
  for (const [field, part] of Object.entries(parts)) {
    if (typeof part === 'string') body.append(field, part);
    else
      for (const [content, name] of Array.isArray(part[0]) ? part : [part])
        body.append(field, new Blob([content]), name);
  }
  return body;
}

async function read(response) {
  const bytes = Buffer.from(await response.arrayBuffer());
  const isJson = response.headers.get('content-type')?.includes('json') && !response.headers.get('content-disposition');
  const text = bytes.toString();
  return { status: response.status, headers: response.headers, bytes, text, body: isJson ? JSON.parse(text) : null };
}

/** One person, using the API with a token and the pages with a cookie. */
export class Client {
  token = null;
  cookie = null;
  checksReplies = process.env.VITEST !== undefined;

  constructor(url, username = null) {
    this.url = url;
    this.username = username;
  }

  static async signedIn(url, username, password) {
    const client = new Client(url, username);
    client.token = (await client.api('POST', '/tokens', { username, password })).body.token;
    client.cookie = (await client.post('/sign-in', { username, password })).headers.get('set-cookie').split(';')[0];
    return client;
  }

  async api(method, path, body) {
    const isJson = body !== undefined && !(body instanceof FormData);
    const headers = {
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...(isJson && { 'content-type': 'application/json' }),
    };
    const reply = await read(
      await fetch(`${this.url}/api/v1${path}`, { method, headers, body: isJson ? JSON.stringify(body) : body }),
    );
    if (this.checksReplies) checkReply(method, path, reply);
    return reply;
  }

  async get(path) {
    return read(
      await fetch(this.url + path, { headers: this.cookie ? { cookie: this.cookie } : {}, redirect: 'manual' }),
    );
  }

  async post(path, fields = {}, headers = { origin: this.url }) {
    const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
    const cookie = this.cookie && { cookie: this.cookie };
    return read(
      await fetch(this.url + path, { method: 'POST', headers: { ...cookie, ...headers }, body, redirect: 'manual' }),
    );
  }

  /** `where` is "contest/problem". */
  send(where, parts) {
    const [contest, problem] = where.split('/');
    return this.api('POST', `/contests/${contest}/problems/${problem}/submissions`, multipart(parts));
  }

  async verdictOf(reply) {
    if (reply.status !== 202) throw new Error(`The upload was refused: ${reply.text}`);
    return (await this.api('GET', `/submissions/${reply.body.id}?wait=40`)).body;
  }

  /** A visualiser runs after the verdict. */
  async drawn({ id }) {
    for (; ; await sleep(20)) {
      const { body } = await this.api('GET', `/submissions/${id}`);
      if (!body.drawing) return body;
    }
  }

  /** Sends each text in its test case's own slot, and waits for the verdict. */
  async submit(where, outputs) {
    const parts = Object.entries(outputs).map(([test, text]) => [test, [text, 'output.txt']]);
    return this.verdictOf(await this.send(where, Object.fromEntries(parts)));
  }

  async input(where, test) {
    const [contest, problem] = where.split('/');
    return this.api('GET', `/contests/${contest}/problems/${problem}/tests/${test}/input`);
  }

  async scoreboard(contest) {
    return (await this.api('GET', `/contests/${contest}/scoreboard`)).body.rows;
  }

  // For admins.

  async newContestant(username, more = {}) {
    const reply = await this.api('POST', '/users', { username, password: PASSWORD, name: username, ...more });
    if (reply.status !== 201) throw new Error(reply.text);
    return Client.signedIn(this.url, username, PASSWORD);
  }

  /** By name, once none is preparing. */
  async tests(problem) {
    for (;;) {
      const { tests } = (await this.api('GET', `/problems/${problem}/tests`)).body;
      if (!tests.some(({ state }) => state === 'preparing'))
        return Object.fromEntries(tests.map((test) => [test.name, test]));
      await sleep(20);
    }
  }

  async addTest(problem, name, input, more = {}) {
    const reply = await this.api(
      'POST',
      `/problems/${problem}/tests`,
      multipart({ name, input: [input, 'x.in'], ...more }),
    );
    if (reply.status !== 202) throw new Error(reply.text);
    return (await this.tests(problem))[name];
  }

  /** The answers to all of a problem's secret test cases. */
  async answers(problem) {
    const secret = Object.values(await this.tests(problem)).filter(
      ({ kind, state }) => kind === 'secret' && state === 'ready',
    );
    const answerOf = async ({ name }) => [
      name,
      (await this.api('GET', `/problems/${problem}/tests/${name}/answer`)).text,
    ];
    return Object.fromEntries(await Promise.all(secret.map(answerOf)));
  }
}
