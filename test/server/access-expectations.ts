const CONTEST = '/contests/:contest';
const PROBLEM = `${CONTEST}/problems/:problem`;
const lines = (text) => text.trim().split(/\s*\n\s*/);
const inApi = (text) => lines(text).map((route) => route.replace(' ', ' /api/v1'));
const inBoth = (text) => [...lines(text), ...inApi(text)];

const SIGNED_IN = ['contestant', 'rival', 'outsider', 'admin'];
const ENTERED = ['contestant', 'rival', 'admin'];
const always = (who) => ({ before: who, during: who, after: who });

/** Who gets through, in each phase of a roster contest. `contestant` owns the submission; `rival` is entered too. */
export const EXPECTATIONS = [
  {
    allowed: always([...SIGNED_IN, 'stranger', 'worker']),
    routes: [
      ...lines(
        `GET /\n GET /healthz\n GET /sign-in\n POST /sign-in\n GET /register\n POST /register\n GET ${CONTEST}\n GET ${CONTEST}/live`,
      ),
      ...inBoth(`GET ${CONTEST}/scoreboard\n GET ${CONTEST}/results.csv\n GET ${CONTEST}/results.json`),
      `GET ${CONTEST}/scoreboard/:problem`,
      `GET ${CONTEST}/picture`,
      ...inApi('GET /contests\n POST /tokens\n GET /openapi.json'),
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
        POST /sign-out
        GET ${CONTEST}/submissions`),
      ...inApi('GET /submissions\n DELETE /tokens/current'),
    ],
  },
  { allowed: always(SIGNED_IN), routes: inBoth(`POST ${CONTEST}/start`) },
  {
    allowed: always(['contestant']),
    routes: ['POST /submissions/:id/chosen', ...inApi('PUT /submissions/:id/chosen\n DELETE /submissions/:id/chosen')],
  },
  { allowed: always([]), routes: [...inBoth(`POST ${CONTEST}/join`), `GET ${PROBLEM}/tests/:test/answer`] },
  {
    allowed: always(ENTERED),
    routes: [...inBoth(`GET ${CONTEST}/messages`), `POST ${CONTEST}/messages`, ...inApi(`POST ${CONTEST}/questions`)],
  },
  {
    allowed: { before: ['admin'], during: ENTERED, after: ENTERED },
    routes: [
      ...inBoth(`GET ${PROBLEM}\n GET ${PROBLEM}/inputs.zip\n GET ${PROBLEM}/tests/:test/input`),
      ...inBoth(`GET ${PROBLEM}/files/:name`),
      ...inApi(`GET ${CONTEST}`),
    ],
  },
  {
    allowed: { before: ['admin'], during: ENTERED, after: ['admin'] },
    routes: inBoth(`POST ${PROBLEM}/submissions\n POST ${PROBLEM}/attempts`),
  },
  {
    allowed: always(['contestant', 'admin']),
    routes: [
      ...inBoth('GET /submissions/:id\n GET /submissions/:id/outputs/:test\n GET /submissions/:id/source'),
      'GET /submissions/:id/inputs/:test',
      ...inBoth('GET /submissions/:id/pictures/:test'),
      ...inApi('GET /submissions/:id/outputs.zip'),
    ],
  },
  {
    allowed: always(['worker']),
    routes: inApi('GET /worker/hello\n GET /worker/blobs/:hash\n PUT /worker/blobs/:hash'),
  },
  {
    allowed: always(['admin']),
    prefix: /^\w+ \/admin(\/|$)/,
    routes: [
      ...inBoth(`GET ${CONTEST}/event-feed`),
      ...inApi(`
        POST /users
        PATCH /users/:username
        POST /users/:username/password
        PUT /registration
        POST /contests
        PATCH ${CONTEST}
        DELETE ${CONTEST}
        POST ${CONTEST}/contestants
        DELETE ${CONTEST}/contestants/:username
        POST ${CONTEST}/contestants/:username/adjustments
        DELETE ${CONTEST}/contestants/:username/adjustments/:id
        DELETE ${CONTEST}/questions/:id
        PUT ${CONTEST}/messages/:id
        DELETE ${CONTEST}/messages/:id
        PUT /submissions/:id/set-aside
        DELETE /submissions/:id/set-aside
        DELETE /submissions/:id/flag
        PATCH ${CONTEST}/results
        PUT ${CONTEST}/contestants/:username
        POST ${CONTEST}/messages
        GET ${CONTEST}/questions
        POST ${CONTEST}/questions/:id/reply
        POST ${CONTEST}/rosters
        GET ${CONTEST}/rosters/:id
        POST ${CONTEST}/rosters/:id/confirm
        PUT ${PROBLEM}/timing
        GET ${CONTEST}/inputs
        GET ${CONTEST}/copies
        GET ${CONTEST}/attempts
        POST ${CONTEST}/attempts/give-back
        POST /problems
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
