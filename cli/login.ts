import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { CodeRequired, call } from './contestant/judge-api.ts';
import { forgetLogin, savedLogin, saveLogin } from './contestant/saved-login.ts';
import { UsageError } from './errors.ts';

type Ask = (question: string, isSecret?: boolean) => Promise<string>;

/** Runs a dialogue, with answers from a terminal or a pipe. A secret is not echoed. */
async function converse<Result>(dialogue: (ask: Ask) => Promise<Result>): Promise<Result> {
  let isMuted = false;
  const echo = new Writable({
    write(chunk, _encoding, done) {
      if (!isMuted) process.stderr.write(chunk);
      done();
    },
  });
  const input = createInterface({ input: process.stdin, output: echo, terminal: process.stdin.isTTY, prompt: '' });
  const lines = input[Symbol.asyncIterator]();
  const ask: Ask = async (question, isSecret = false) => {
    isMuted = isSecret;
    process.stderr.write(`${question}: `);
    const { done, value } = await lines.next();
    if (isSecret || done) process.stderr.write('\n');
    if (done) throw new UsageError(`No ${question.toLowerCase()} was given.`);
    return value;
  };
  return dialogue(ask).finally(() => input.close());
}

async function askForToken(url: string, ask: Ask): Promise<string> {
  const token = (await ask('Token', true)).trim();
  if (!/^[\w-]+$/.test(token)) throw new UsageError('That is not a token. Make one on your account page.');
  await call({ url, token }, 'GET', '/submissions');
  return token;
}

async function askForPassword(url: string, ask: Ask, knownUsername: string | undefined): Promise<string> {
  const credentials = { username: knownUsername ?? (await ask('Username')), password: await ask('Password', true) };
  const post = (body: object): Promise<Response> =>
    call({ url, token: '' }, 'POST', '/tokens', () => ({ body: JSON.stringify(body) }));
  const reply = await post(credentials).catch(async (error: unknown) => {
    if (!(error instanceof CodeRequired)) throw error;
    return post({ ...credentials, otp: await ask('Code from your app') });
  });
  return ((await reply.json()) as { token: string }).token;
}

export async function login(address: string, options: { username?: string; token?: boolean }): Promise<number> {
  const url = URL.parse(/^\w+:\/\//.test(address) ? address : `http://${address}`)?.origin;
  if (!url?.startsWith('http')) throw new UsageError(`${address} is not an address such as http://192.168.1.5:3000.`);
  const token = await converse((ask) =>
    options.token ? askForToken(url, ask) : askForPassword(url, ask, options.username),
  );
  console.log(`Logged in to ${url}. The token is in ${await saveLogin({ url, token })}.`);
  return 0;
}

export async function logout(): Promise<number> {
  const saved = await savedLogin();
  await forgetLogin();
  await call(saved, 'DELETE', '/tokens/current');
  console.log('Logged out, and the token is revoked.');
  return 0;
}
