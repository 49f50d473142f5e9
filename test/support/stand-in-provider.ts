import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const CLIENT = { id: '123-abc.apps.example', secret: 'SEC-ret_1' };

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

function signed(claims) {
  const parts = [{ alg: 'RS256' }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'));
  return `${parts.join('.')}.${sign('sha256', Buffer.from(parts.join('.')), privateKey).toString('base64url')}`;
}

const BY_THE_BOOK = {
  /** The origin that it says it has, in place of its own. */
  origin: null,
  /** The path in the provider's issuer URL. */
  path: '',
  /** The ways of sending the secret that it lists, and those that it allows this client. */
  offers: ['client_secret_basic', 'client_secret_post'],
  allows: ['client_secret_basic', 'client_secret_post'],
  decodesBasic: true,
  claimsSupported: undefined,
  /** What the userinfo endpoint adds, or the status with which it fails. */
  userinfo: {},
};

/** An OpenID provider on loopback that has real ones' `habits`. It has no pages: `approve` stands for a sign-in there. */
export async function startStandIn(own = {}) {
  const habits = { ...BY_THE_BOOK, ...own };
  const grants = new Map();
  const methodsTried = [];
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const origin = habits.origin ?? url;
  const issuer = origin + habits.path;

  function token(request, form) {
    const basic = request.headers.authorization?.slice('Basic '.length);
    const method = basic ? 'client_secret_basic' : 'client_secret_post';
    const [id, secret] = basic
      ? atob(basic)
          .split(':')
          .map((part) => (habits.decodesBasic ? decodeURIComponent(part) : part))
      : [form.get('client_id'), form.get('client_secret')];
    methodsTried.push(method);
    if (id !== CLIENT.id || secret !== CLIENT.secret || !habits.allows.includes(method))
      return [401, { error: 'invalid_client', error_description: 'The client was not found.' }];
    const claims = grants.get(form.get('code'));
    if (!claims) return [400, { error: 'invalid_grant' }];
    const iat = Math.floor(Date.now() / 1000);
    const idToken = signed({ iss: issuer, aud: id, iat, exp: iat + 60, ...claims });
    return [200, { token_type: 'Bearer', access_token: form.get('code'), id_token: idToken }];
  }

  function userinfo(request) {
    if (typeof habits.userinfo === 'number') return [habits.userinfo, {}];
    return [200, { sub: grants.get(request.headers.authorization.slice('Bearer '.length)).sub, ...habits.userinfo }];
  }

  const discovery = () => [
    200,
    {
      issuer,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      userinfo_endpoint: `${origin}/userinfo`,
      token_endpoint_auth_methods_supported: habits.offers,
      claims_supported: habits.claimsSupported,
    },
  ];

  const handlers = {
    [`${habits.path.replace(/\/$/, '')}/.well-known/openid-configuration`]: discovery,
    '/token': token,
    '/userinfo': userinfo,
  };
  server.on('request', async (request, response) => {
    const [status, body] = handlers[request.url]?.(request, new URLSearchParams(await text(request))) ?? [404, {}];
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });

  return {
    url,
    issuer,
    habits,
    methodsTried,
    /** The query with which it would send the browser back from `address`, once somebody with these claims signs in. */
    approve(address, claims) {
      const { searchParams } = new URL(address);
      const code = randomUUID();
      grants.set(code, { nonce: searchParams.get('nonce'), ...claims });
      return new URLSearchParams({ code, state: searchParams.get('state') });
    },
    stop: () => server.close().closeAllConnections(),
  };
}
