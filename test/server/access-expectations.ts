const CONTEST = '/contests/:contest';
const PROBLEM = `${CONTEST}/problems/:problem`;
const lines = (text) => text.trim().split(/\s*\n\s*/);
const inApi = (text) => lines(text).map((route) => route.replace(' ', ' /api/v1'));
const inBoth = (text) => [...lines(text), ...inApi(text)];

const inAdminAndApi = (text) => [...lines(text).map((route) => route.replace(' ', ' /admin')), ...inApi(text)];

const ORGANISING = ['organiser', 'admin'];
const ASSISTING = ['assistant', ...ORGANISING];
const STAFF = ['neighbour', 'setter', ...ASSISTING];
const ENTERED = ['contestant', 'rival', ...ASSISTING];
export const SIGNED_IN = ['contestant', 'rival', 'outsider', ...STAFF];
const always = (who) => ({ before: who, during: who, after: who });

/**
 * Who gets through, in each phase of a roster contest. `contestant` owns the submission, which is in a contest without
 * staff; `rival` is entered too. `neighbour` organises another contest, and `setter` has written none of the problems.
 */
export const EXPECTATIONS = [
  {
    allowed: always([...SIGNED_IN, 'stranger', 'worker']),
    routes: [
      ...lines(
        `GET /\n GET /healthz\n GET /sign-in\n POST /sign-in\n GET /register\n POST /register\n GET ${CONTEST}\n GET ${CONTEST}/live`,
      ),
      ...inBoth(`GET ${CONTEST}/scoreboard\n GET ${CONTEST}/results.csv\n GET ${CONTEST}/results.json`),
      `GET ${CONTEST}/scoreboard/:problem`,
      `GET ${CONTEST}/projector`,
      'GET /language',
      'GET /runtime/:version/:name',
      ...lines('GET /join\n POST /join'),
      `GET ${CONTEST}/picture`,
      ...lines('GET /ccs\n GET /ccs/contests'),
      ...['', '/access', '/event-feed', '/scoreboard', '/state', '/:type', '/:type/:id'].map(
        (path) => `GET /ccs${CONTEST}${path}`,
      ),
      ...lines('GET /lti/keys\n GET /lti/frames/:frame'),
      ...lines('GET /sign-in/sso\n GET /sign-in/sso/callback'),
      ...lines('GET /site/logo\n GET /site/accent.css\n GET /privacy\n GET /terms'),
      ...['/forgot-password', '/confirm-address/:token', '/set-password/:token'].flatMap((path) => [
        `GET ${path}`,
        `POST ${path}`,
      ]),
      ...inApi('GET /contests\n POST /tokens\n GET /openapi.json\n GET /site\n POST /password-resets'),
    ],
  },
  {
    allowed: always(SIGNED_IN),
    routes: [
      ...lines(`
        GET /account
        POST /account/password
        POST /account/tokens
        POST /account/tokens/:id/revoke
        POST /account/address
        POST /account/address/unconfirmed
        POST /account/sessions/end
        GET /account/second-factor
        POST /account/second-factor/begin
        POST /account/second-factor/enrol
        POST /account/second-factor/manage
        POST /terms
        POST /sign-out
        GET ${CONTEST}/submissions`),
      ...inApi('GET /submissions\n DELETE /tokens/current'),
      ...inBoth(
        `GET /account/data.zip\n POST ${CONTEST}/teams\n POST ${CONTEST}/teams/join\n POST ${CONTEST}/teams/leave`,
      ),
    ],
  },
  { allowed: always(SIGNED_IN), routes: inBoth(`POST ${CONTEST}/start`) },
  {
    allowed: always(['contestant']),
    routes: ['POST /submissions/:id/chosen', ...inApi('PUT /submissions/:id/chosen\n DELETE /submissions/:id/chosen')],
  },
  {
    allowed: always([]),
    routes: [
      ...lines('GET /lti/register\n GET /lti/login\n POST /lti/login\n POST /lti/launch'),
      ...lines('GET /lti/launches/:ticket\n POST /lti/launches/:ticket'),
    ],
  },
  { allowed: always([]), routes: lines('GET /sign-in/code\n POST /sign-in/code') },
  { allowed: always([]), routes: [...inBoth(`POST ${CONTEST}/join`), `GET ${PROBLEM}/tests/:test/answer`] },
  {
    allowed: always([]),
    routes: [...inBoth(`GET ${PROBLEM}/editorial/files/:name`), ...inApi(`GET ${PROBLEM}/editorial`)],
  },
  {
    allowed: always(ENTERED),
    routes: [...inBoth(`GET ${CONTEST}/messages`), `POST ${CONTEST}/messages`, ...inApi(`POST ${CONTEST}/questions`)],
  },
  {
    allowed: { before: ORGANISING, during: ENTERED, after: ENTERED },
    routes: [
      ...inBoth(`GET ${PROBLEM}\n GET ${PROBLEM}/inputs.zip\n GET ${PROBLEM}/tests/:test/input`),
      ...inBoth(`GET ${PROBLEM}/files/:name\n GET ${PROBLEM}/tests/:test/sample-submission.csv`),
      ...inBoth(`POST ${PROBLEM}/hints\n GET ${PROBLEM}/hints/:id/files/:name`),
      ...inApi(`GET ${PROBLEM}/hints`),
      ...lines(`GET ${PROBLEM}/editor\n POST ${PROBLEM}/editor\n GET ${PROBLEM}/editor/plan`),
      ...inApi(`GET ${PROBLEM}/editor\n PUT ${PROBLEM}/editor`),
      ...inApi(`GET ${CONTEST}`),
    ],
  },
  {
    allowed: { before: ORGANISING, during: ENTERED, after: ORGANISING },
    routes: inBoth(`POST ${PROBLEM}/submissions\n POST ${PROBLEM}/attempts`),
  },
  {
    allowed: always(['contestant', 'admin']),
    routes: [
      ...inBoth('GET /submissions/:id\n GET /submissions/:id/outputs/:test\n GET /submissions/:id/source'),
      ...lines('GET /submissions/:id/inputs/:test\n GET /submissions/:id/verdicts'),
      ...inBoth('GET /submissions/:id/pictures/:test'),
      ...inApi('GET /submissions/:id/outputs.zip'),
    ],
  },
  {
    allowed: always(['worker']),
    routes: inApi('GET /worker/hello\n GET /worker/blobs/:hash\n PUT /worker/blobs/:hash'),
  },
  {
    allowed: always(STAFF),
    routes: [
      ...lines('GET /admin\n GET /admin/contests\n GET /admin/submissions\n GET /admin/gradebook'),
      ...inBoth('GET /gradebook.csv'),
    ],
  },
  {
    allowed: always(['setter', 'admin']),
    routes: [
      ...lines(`
        GET /admin/problems
        GET /admin/new-problem
        POST /admin/new-problem
        GET /admin/new-puzzle
        POST /admin/new-puzzle
        GET /admin/import-problem
        POST /admin/import-problem
        POST /admin/import-problem/confirm
        POST /admin/statement-preview
        GET /admin/templates/:name
        GET /admin/library/:problem
        GET /admin/library/:problem/files/:name`),
      ...inAdminAndApi('GET /library\n POST /library/:problem'),
      ...inApi('GET /problems\n POST /problems'),
    ],
  },
  {
    allowed: always(ASSISTING),
    routes: [
      ...lines(`
        GET /admin${CONTEST}/messages
        POST /admin${CONTEST}/questions/:id
        POST /admin${CONTEST}/questions/:id/close
        GET /admin${CONTEST}/gradebook
        GET /admin${CONTEST}/hints
        GET /admin${CONTEST}/statistics
        GET /admin${CONTEST}/class
        GET /admin${CONTEST}/class/live
        GET /admin${CONTEST}/contestants/:username/code/:problem
        GET /admin${CONTEST}/contestants/:username/view`),
      ...inBoth(`GET ${CONTEST}/gradebook.csv\n GET ${CONTEST}/sources.zip`),
      ...inApi(`GET ${CONTEST}/questions\n POST ${CONTEST}/questions/:id/reply\n DELETE ${CONTEST}/questions/:id`),
    ],
  },
  {
    allowed: always(ORGANISING),
    prefix: /^\w+ \/admin\/contests\/:contest/,
    routes: [
      ...inBoth(`GET ${CONTEST}/event-feed\n GET ${CONTEST}/archive.zip\n GET ${CONTEST}/aliases.csv`),
      ...inApi(`PUT ${CONTEST}/awards`),
      ...inApi(`
        PATCH ${CONTEST}
        POST ${CONTEST}/contestants
        POST ${CONTEST}/contestants/:username/adjustments
        DELETE ${CONTEST}/contestants/:username/adjustments/:id
        PUT ${CONTEST}/messages/:id
        DELETE ${CONTEST}/messages/:id
        PATCH ${CONTEST}/results
        PUT ${CONTEST}/contestants/:username
        POST ${CONTEST}/messages
        POST ${CONTEST}/invitations
        GET ${CONTEST}/lms-courses
        POST ${CONTEST}/lms-courses
        DELETE ${CONTEST}/lms-courses/:id
        GET ${CONTEST}/lms-marks
        POST ${CONTEST}/lms-marks
        POST ${CONTEST}/rosters
        GET ${CONTEST}/rosters/:id
        POST ${CONTEST}/rosters/:id/reading
        POST ${CONTEST}/rosters/:id/confirm
        PUT ${PROBLEM}/timing
        GET ${CONTEST}/inputs
        GET ${CONTEST}/copies
        GET ${CONTEST}/attempts
        POST ${CONTEST}/attempts/give-back
        GET ${CONTEST}/staff
        PUT ${CONTEST}/staff/:username
        DELETE ${CONTEST}/staff/:username
        POST ${CONTEST}/groups`),
    ],
  },
  {
    allowed: always(['admin']),
    prefix: /^\w+ \/admin(\/|$)/,
    routes: [
      // These are tried on a contest that is not the organiser's.
      ...lines(`POST /admin${CONTEST}/start\n POST /admin${CONTEST}/end\n POST /admin${CONTEST}/delete`),
      `POST /admin${CONTEST}/contestants/:username/remove`,
      ...inAdminAndApi(`POST ${CONTEST}/copy`),
      ...inApi(`
        POST /users
        PATCH /users/:username
        GET /users/:username/identities
        DELETE /users/:username/identities
        GET /users/:username/mentions
        DELETE /users/:username
        POST /users/:username/password
        PUT /registration
        PATCH /site
        GET /platforms
        POST /platforms
        DELETE /platforms/:id
        POST /platform-registrations
        POST /contests
        DELETE ${CONTEST}
        DELETE ${CONTEST}/contestants/:username
        PUT /submissions/:id/set-aside
        DELETE /submissions/:id/set-aside
        DELETE /submissions/:id/flag
        PATCH /problems/:problem
        GET /problems/:problem/package.zip
        GET /problems/:problem/tests
        POST /problems/:problem/tests
        PATCH /problems/:problem/tests
        GET /problems/:problem/revisions
        POST /problems/:problem/revisions/:id/load
        PUT /problems/:problem/tests/:test
        DELETE /problems/:problem/tests/:test
        GET /problems/:problem/tests/:test/answer
        PUT /problems/:problem/hold
        POST /problems/:problem/rules
        POST /problems/:problem/try-output
        GET /problems/:problem/rejudge
        POST /problems/:problem/rejudge/:id/apply
        DELETE /problems/:problem/rejudge/:id
        POST /worker-token
        GET /metrics
        GET /audit-log
        POST /judge-errors/retry`),
    ],
  },
];
