// What a public site takes from strangers, from an LMS and from its admin, and the editor's code.

import { CONTEST } from '../contest/seed.ts';
import { admin, adminsScript, contestantsScript, file, form, organisersScript, sending } from './senders.ts';

const BODY = 65_000;
const json = (method: string, path: string, body: object, who = undefined) =>
  sending(method, `/api/v1${path}`, { body: JSON.stringify(body), who });

let edits = 0;
/** A text is rendered when it is first read, so each run gets another. */
const frontPage = (piece: string) => async (site) => {
  const text = `${++edits}\n\n${piece.repeat(49_000 / piece.length)}`;
  await json('PATCH', '/site', { frontPage: text }, adminsScript)(site);
  return sending('GET', '/')(site);
};

export const SITE_CASES = [
  ['Front page: open brackets', 200, frontPage('[')],
  ['Front page: open emphasis', 200, frontPage('*a _b ')],
  ['Front page: dollars', 200, frontPage('$a ')],
  [
    'A logo of 1 MiB that is no picture',
    400,
    file('/admin/site/logo', 'picture', '<sv'.repeat(349_000), admin, 'a.svg'),
  ],
  ['A reset for a long address', 400, json('POST', '/password-resets', { email: `${'a.'.repeat(BODY / 2 - 20)}@` })],
  ['A long code for a second factor', 303, form('/sign-in/code', `otp=${'1'.repeat(BODY)}`)],
  ['A long join code', 400, form('/join', `code=${'a'.repeat(BODY)}`)],
  ['An LMS login of 4,000 fields', 403, form('/lti/login', 'iss=a&'.repeat(4000))],
  ['A long LMS token', 403, form('/lti/launch', `state=a&id_token=${'.'.repeat(BODY)}`)],
  ['Turning the editor on', 200, json('PATCH', CONTEST, { editor: true }, organisersScript), 1],
  [
    'Too much code for the editor',
    413,
    json('PUT', `${CONTEST}/problems/p1/editor`, { language: 'python', text: '\n'.repeat(300_000) }, contestantsScript),
  ],
  ["Everybody's source files", 200, sending('GET', `/api/v1${CONTEST}/sources.zip`, { who: organisersScript })],
];
