import { TOTP } from 'otpauth';
import { PASSWORD } from './client.ts';

export const cookieIn = ({ headers }, name = 'linejudge_sign_in') =>
  headers
    .getSetCookie()
    .find((cookie) => cookie.startsWith(`${name}=`))
    ?.split(';')[0];

/** An authenticator app. Each code moves the judge's clock on, since a code works only once. */
export const appWith = (site, secret) => () => {
  site.advance(30_000);
  return new TOTP({ secret }).generate({ timestamp: site.app.clock() });
};

/** Sets up a second factor through the pages, and keeps the client signed in to them and to the API. */
export async function enrol(site, client, password = PASSWORD) {
  await client.post('/account/second-factor/begin');
  const [, secret] = /id="secret"[^>]*>(\w+)/.exec((await client.get('/account/second-factor')).text);
  const nextCode = appWith(site, secret);
  const reply = await client.post('/account/second-factor/enrol', { otp: nextCode(), current: password });
  client.cookie = cookieIn(reply);
  const { username } = client;
  client.token = (await client.api('POST', '/tokens', { username, password, otp: nextCode() })).body.token;
  return { nextCode, recoveryCodes: [...reply.text.matchAll(/<li><code>([\w-]+)/g)].map(([, code]) => code) };
}
