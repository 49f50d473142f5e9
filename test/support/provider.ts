import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

/** A real OpenID provider on loopback. Its page has a link for each of `people`, which signs them in. */
export async function startProvider(callback, people) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'judge', client_secret: 'a secret', redirect_uris: [callback] }],
    claims: { email: ['email', 'email_verified'], profile: ['name', 'preferred_username', 'student'] },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    cookies: { keys: ['a key'] },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 600, Session: 600 },
  });
  const handle = provider.callback();
  server.on('request', async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith('/interaction/')) return handle(request, response);
    const accountId = searchParams.get('as');
    if (!accountId) {
      const links = [...Object.keys(people), 'Cancel'].map((sub) => `<a href="?as=${sub}">${sub}</a>`);
      return response.setHeader('content-type', 'text/html').end(links.join(' '));
    }
    if (accountId === 'Cancel') return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: 'judge' });
    grant.addOIDCScope('openid email profile');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return { issuer, stop: () => server.close().closeAllConnections() };
}
