import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { call } from './contestant/judge-api.ts';
import { forgetLogin, savedLogin, saveLogin } from './contestant/saved-login.ts';
import { UsageError } from './errors.ts';

/** Asks each question in turn, from a terminal or a pipe. The last answer is a secret, and is not echoed. */
async function ask(questions: string[]): Promise<string[]> {
  const answers: string[] = [];
  const echo = new Writable({
    write(chunk, _encoding, done) {
      if (answers.length < questions.length - 1) process.stderr.write(chunk);
      done();
    },
  });
  const lines = createInterface({ input: process.stdin, output: echo, terminal: process.stdin.isTTY, prompt: '' });
  process.stderr.write(`${questions[0]}: `);
  for await (const line of lines) {
    if (answers.push(line) === questions.length) break;
    process.stderr.write(`${questions[answers.length]}: `);
  }
  lines.close();
  process.stderr.write('\n');
  if (answers.length < questions.length)
    throw new UsageError(`No ${questions[answers.length]?.toLowerCase()} was given.`);
  return answers;
}

export async function login(address: string, options: { username?: string; token?: boolean }): Promise<number> {
  const url = URL.parse(/^\w+:\/\//.test(address) ? address : `http://${address}`)?.origin;
  if (!url?.startsWith('http')) throw new UsageError(`${address} is not an address such as http://192.168.1.5:3000.`);
  let token: string;
  if (options.token) {
    token = (await ask(['Token']))[0]?.trim() ?? '';
    if (!/^[\w-]+$/.test(token)) throw new UsageError('That is not a token. Make one on your account page.');
    await call({ url, token }, 'GET', '/submissions');
  } else {
    const [username, password] = options.username
      ? [options.username, ...(await ask(['Password']))]
      : await ask(['Username', 'Password']);
    const reply = await call({ url, token: '' }, 'POST', '/tokens', () => ({
      body: JSON.stringify({ username, password }),
    }));
    ({ token } = (await reply.json()) as { token: string });
  }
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
