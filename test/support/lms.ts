// A stand-in for Moodle or Canvas on loopback, with the habits that their sources show.

import { once } from 'node:events';
import express from 'express';
import { createLocalJWKSet, exportJWK, generateKeyPair, jwtVerify, SignJWT } from 'jose';
import { afterAll } from 'vitest';
import { Client } from './client.ts';

export const LTI = 'https://purl.imsglobal.org/spec/lti/claim';
const DEEP = 'https://purl.imsglobal.org/spec/lti-dl/claim';
const GRADES = 'https://purl.imsglobal.org/spec/lti-ags/claim/endpoint';
const TOOL = 'https://purl.imsglobal.org/spec/lti-tool-configuration';
const SCORE = 'https://purl.imsglobal.org/spec/lti-ags/scope/score';
const SCORE_TYPE = 'application/vnd.ims.lis.v1.score+json';
const SCORE_FIELDS = ['userId', 'timestamp', 'activityProgress', 'gradingProgress', 'scoreMaximum'];

let made = 0;
const quoted = (text) => `${text}`.replace(/[&"<]/g, (character) => `&#${character.charCodeAt(0)};`);
const inputs = (fields) =>
  Object.entries(fields).map(([name, value]) => `<input type="hidden" name="${name}" value="${quoted(value)}">`);
const selfPosting = (action, fields, target = '_self') =>
  `<form method="post" action="${action}" target="${target}">${inputs(fields).join('')}</form>
  <script>document.forms[0].submit()</script>`;

export async function newKey() {
  const { privateKey, publicKey } = await generateKeyPair('RS256');
  return { privateKey, jwk: { ...(await exportJWK(publicKey)), kid: `key${++made}`, alg: 'RS256' } };
}

/** `site` is the judge, whose clock it shares. `fault` may answer a score in the LMS's place. */
export async function standInLms(site, kind: 'moodle' | 'canvas') {
  const isMoodle = kind === 'moodle';
  const web = express().use(express.urlencoded(), express.json({ type: ['application/json', '*/*+json'] }));
  const server = web.listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterAll(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const lms = {
    url,
    issuer: isMoodle ? url : 'https://canvas.instructure.com',
    clientId: `client${++made}`,
    key: await newKey(),
    tool: null,
    /** A tool that has registered itself with Moodle is pending, until an admin activates it. */
    isActive: true,
    /** By default Moodle fetches keys from no private address, and only from the ports 80 and 443. */
    reachesJudge: true,
    sharesNames: true,
    links: [],
    /** By link and subject, every score that was taken. */
    scores: new Map(),
    tokens: new Set(),
    fault: null,
    gradesOf: (link, subject) => (lms.scores.get(`${link.id} ${subject}`) ?? []).map(({ scoreGiven }) => scoreGiven),
    /** What the LMS's gradebook shows: the last score, scaled to its column. Moodle caps it. */
    shownFor(link, subject) {
      const { scoreGiven, scoreMaximum, gradingProgress } = lms.scores.get(`${link.id} ${subject}`)?.at(-1) ?? {};
      if (gradingProgress !== 'FullyGraded' && (isMoodle || gradingProgress !== 'PendingManual')) return null;
      const maximum = link.lineItem.scoreMaximum ?? 100;
      return Math.min((scoreGiven * maximum) / scoreMaximum, isMoodle ? maximum : Infinity);
    },
    /** A link as a teacher could type it. Its column may be `isLocked` or `isDeleted`. */
    addLink: (custom, more = {}) =>
      lms.links[lms.links.push({ id: lms.links.length, custom, lineItem: {}, ...more }) - 1],
  };
  const begunLaunches = new Set();
  const now = () => site.app.clock();
  const fromTool = async (token, audience) => {
    const keys = createLocalJWKSet(await (await fetch(`${site.url}/lti/keys`)).json());
    return (await jwtVerify(token, keys, { issuer: lms.clientId, audience, currentDate: new Date(now()) })).payload;
  };

  lms.details = () => ({
    ...{ issuer: lms.issuer, clientId: lms.clientId, deploymentId: '7' },
    ...{ authUrl: `${url}/auth`, tokenUrl: `${url}/token`, keysUrl: `${url}/keys` },
  });
  lms.course = (contextId = 'course1') => ({ issuer: lms.issuer, clientId: lms.clientId, contextId });
  lms.loginFields = (person, link) => ({
    iss: lms.issuer,
    client_id: lms.clientId,
    login_hint: JSON.stringify(person),
    lti_message_hint: `${link?.id ?? 'choose'}`,
  });

  /** The claims for an authentication request. Without a link, a teacher is choosing. */
  lms.claimsFor = ({ login_hint, lti_message_hint, nonce }) => {
    const { sub, name, email, id, course = 'course1' } = JSON.parse(login_hint);
    const link = lms.links[lti_message_hint];
    const iat = Math.floor(now() / 1000);
    const lineitem = link?.lineItem && `${url}/items/${link.id}/lineitem${isMoodle ? '?type_id=7' : ''}`;
    return {
      ...{ iss: lms.issuer, aud: lms.clientId, sub, nonce, iat, exp: iat + 60 },
      ...(lms.sharesNames && { name, email, [`${LTI}/lis`]: { person_sourcedid: id ?? '' } }),
      [`${LTI}/version`]: '1.3.0',
      [`${LTI}/tool_platform`]: { product_family_code: kind },
      [`${LTI}/deployment_id`]: '7',
      [`${LTI}/message_type`]: link ? 'LtiResourceLinkRequest' : 'LtiDeepLinkingRequest',
      [`${LTI}/context`]: { id: course, title: 'Computing <b>1</b>' },
      [`${LTI}/custom`]: link?.custom ?? [],
      [GRADES]: { scope: [SCORE], lineitem: link?.lineitem ?? lineitem },
      ...(!link && { [`${DEEP}/deep_linking_settings`]: { deep_link_return_url: `${url}/chosen`, data: 'opaque' } }),
    };
  };
  lms.sign = (claims, { privateKey, jwk } = lms.key) =>
    new SignJWT(claims).setProtectedHeader({ alg: 'RS256', kid: jwk.kid }).sign(privateKey);

  web.use((request, response, next) =>
    /^node|^$/.test(request.get('user-agent') ?? '') && !isMoodle ? response.sendStatus(403) : next(),
  );
  web.get('/keys', (_, response) => response.json({ keys: [lms.key.jwk] }));
  web.get('/configuration', ({ headers }, response) =>
    !isMoodle && headers.authorization !== 'Bearer once'
      ? response.sendStatus(401)
      : response.json({
          ...{ issuer: lms.issuer, authorization_endpoint: `${url}/auth`, token_endpoint: `${url}/token` },
          ...{ jwks_uri: `${url}/keys`, registration_endpoint: `${url}/register` },
        }),
  );
  web.post('/register', ({ headers, body }, response) => {
    if (headers.authorization !== 'Bearer once' || lms.tool) return response.sendStatus(401);
    const { claims, messages, 'https://canvas.instructure.com/lti/privacy_level': privacy } = body[TOOL];
    const choosing = messages.find(({ type }) => type === 'LtiDeepLinkingRequest');
    if (!body.scope.includes(SCORE) || !choosing.placements.includes('assignment_selection'))
      return response.sendStatus(400);
    lms.tool = body;
    lms.isActive = !isMoodle;
    lms.sharesNames = isMoodle ? claims.includes('name') && claims.includes('email') : privacy === 'public';
    response.json({
      ...body,
      client_id: lms.clientId,
      [TOOL]: { ...body[TOOL], ...(isMoodle && { deployment_id: '7' }) },
    });
  });
  web.get('/registering', ({ query }, response) =>
    response.send(`<iframe src="${query.address}&openid_configuration=${url}/configuration&registration_token=once"></iframe>
      <script>onmessage = ({ data }) => { document.title = data.subject }</script>`),
  );
  web.get('/open', ({ query }, response) => {
    if (!lms.isActive) return response.sendStatus(403);
    const fields = lms.loginFields(JSON.parse(query.person), lms.links[query.link]);
    begunLaunches.add(fields.login_hint);
    const frame = `<img src="${lms.tool.logo_uri}" width="24"><iframe name="tool" width="98%" height="400"></iframe>`;
    const form = selfPosting(lms.tool.initiate_login_uri, fields, query.framed ? 'tool' : '_self');
    response.send(query.framed ? frame + form : form);
  });
  web.get('/auth', async ({ query }, response) => {
    if (!lms.tool.redirect_uris.includes(query.redirect_uri) || query.response_mode !== 'form_post')
      return response.sendStatus(400);
    if (!begunLaunches.delete(query.login_hint) && isMoodle) return response.status(400).send('Invalid request');
    response.send(
      selfPosting(query.redirect_uri, { state: query.state, id_token: await lms.sign(lms.claimsFor(query)) }),
    );
  });
  web.post('/chosen', async ({ body }, response) => {
    const claims = await fromTool(body.JWT, lms.issuer);
    if (claims[`${DEEP}/data`] !== 'opaque' || claims[`${LTI}/deployment_id`] !== '7') return response.sendStatus(400);
    const [{ custom, title, lineItem }] = claims[`${DEEP}/content_items`];
    const maximum = lineItem?.scoreMaximum ?? 100;
    if (isMoodle && !(Number.isInteger(maximum) && maximum <= 100))
      return response.status(400).send('This must be an integer between 1 and 100');
    lms.addLink(custom, { title, lineItem });
    // Both hand the choice to the page around their frame.
    response.send("<script>parent.document.title = 'chosen'</script>");
  });
  web.post('/token', async ({ body }, response) => {
    if (!lms.reachesJudge) return response.status(404).send('<!doctype html>');
    const { sub, jti } = await fromTool(body.client_assertion, `${url}/token`);
    if (sub !== lms.clientId || body.scope !== SCORE) return response.sendStatus(400);
    lms.tokens.add(`Bearer ${jti}`);
    response.json({ access_token: jti, expires_in: 3600 });
  });
  web.post('/items/:link/lineitem/scores', async (request, response) => {
    const { body, params, query } = request;
    if (await lms.fault?.(response, body)) return;
    if (!lms.tokens.has(request.get('authorization'))) return response.sendStatus(401);
    const link = lms.links[params.link];
    if (link.isDeleted) return response.status(404).json({ status: 404, reason: 'Not Found' });
    const isWhole = SCORE_FIELDS.every((field) => body?.[field]) && request.is(SCORE_TYPE);
    if (!isWhole || (isMoodle && !query.type_id)) return response.sendStatus(400);
    // Moodle's refusal quotes the score, with the word "timestamp".
    if (/^(teacher|student-view)/.test(body.userId))
      return isMoodle
        ? response.status(400).send(`Incorrect score received${JSON.stringify(body)}`)
        : response.status(422).json({ errors: { message: 'User not found in course or is not a student' } });
    const key = `${params.link} ${body.userId}`;
    const earlier = lms.scores.get(key) ?? [];
    const [last, next] = [earlier.at(-1), body].map((score) => Date.parse(score?.timestamp));
    if (isMoodle ? Math.floor(next / 1000) <= Math.floor(last / 1000) : next < last)
      return response.status(isMoodle ? 409 : 400).json({ error: 'Provided timestamp is before the last one' });
    if (link.isLocked && isMoodle) return response.status(500).json([]);
    lms.scores.set(key, [...earlier, body]);
    response.sendStatus(200);
  });

  /** A launch without a browser. `alter` may change the claims or return a token, and `browser` may be signed in. */
  lms.launch = async (person, link, { alter = (claims) => claims, browser = new JarClient(site.url) } = {}) => {
    const login = await browser.post('/lti/login', lms.loginFields(person, link), { origin: url });
    if (login.status !== 303) return { browser, reply: login };
    const asked = Object.fromEntries(new URL(login.headers.get('location')).searchParams);
    const altered = await alter(lms.claimsFor(asked));
    const posted = { state: asked.state, id_token: typeof altered === 'string' ? altered : await lms.sign(altered) };
    const launched = await new Client(site.url).post('/lti/launch', posted, { origin: url });
    const path = launched.headers.get('location');
    const reply = path ? await browser.get(path) : launched;
    return { browser, posted, path, reply, to: reply.headers.get('location') };
  };
  return lms;
}

/** A client that keeps its cookies. */
export class JarClient extends Client {
  jar = new Map();

  keep(reply) {
    for (const line of reply.headers.getSetCookie()) this.jar.set(line.split('=')[0], line.split(';')[0]);
    this.cookie = [...this.jar.values()].join('; ');
    return reply;
  }

  async get(...given) {
    return this.keep(await super.get(...given));
  }

  async post(...given) {
    return this.keep(await super.post(...given));
  }

  /** Null if it is signed out. */
  async whoAmI() {
    return /signed in as ([\w.-]+\w)/.exec((await this.get('/account')).text)?.[1] ?? null;
  }
}
