// The ICPC's Contest API, read-only, with the sign-in and the error replies that its specification asks for.

import { version } from '../../../common/package-root.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { hasSecondFactor, needsSecondFactor, refuseIfMustEnrol } from '../../domain/accounts/second-factor.ts';
import { actOnProof, checkCredentials, storedDigest } from '../../domain/accounts/sign-in.ts';
import { userOfToken } from '../../domain/accounts/tokens.ts';
import { findUser, type User } from '../../domain/accounts/users.ts';
import { type Contest, listContests } from '../../domain/contests/contests.ts';
import { groupsOf } from '../../domain/contests/groups.ts';
import { lastDeadline } from '../../domain/contests/schedule.ts';
import type { Epoch } from '../../domain/exports/feed-epochs.ts';
import { contestEvent, idFor, relative, stateEvent } from '../../domain/exports/feed-events.ts';
import { scoreboardRows } from '../../domain/exports/feed-scoreboard.ts';
import { liveFeed } from '../../domain/exports/live-feed.ts';
import { collectionIn, objectIn } from '../../domain/exports/stored-feed.ts';
import { boardBarrier, requireBoard } from '../../domain/standings/board-access.ts';
import { boardState } from '../../domain/standings/board-state.ts';
import { type Audience, viewerOf } from '../../domain/standings/mask.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import { visitorOf } from '../accounts/passwords.ts';
import { sendDownload } from '../http/downloads.ts';
import { namedContest } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { follow } from './followers.ts';

const CONTEST = '/ccs/contests/:contest';
const MAX_CONTESTS = 1000;

const PROPERTIES = new Map(
  Object.entries({
    contest: 'id name start_time duration scoreboard_freeze_duration scoreboard_type penalty_time',
    'judgement-types': 'id name solved penalty',
    languages: 'id name entry_point_required extensions',
    problems: 'id label name ordinal test_data_count max_score',
    groups: 'id name',
    organizations: 'id name',
    teams: 'id label name organization_id group_ids',
    submissions: 'id language_id problem_id team_id time contest_time files',
    judgements: 'id submission_id judgement_type_id start_time start_contest_time end_time end_contest_time score',
    awards: 'id citation team_ids',
    state: 'started frozen ended thawed finalized end_of_updates',
    scoreboard: 'time contest_time state rows',
    'event-feed': 'type id data token',
  }),
);

/** `again` looks the caller up afresh, and gives null once their token or password is no longer valid. */
type Follower = AnyCall & { again(): User | null };

async function asFollower(call: AnyCall): Promise<Follower> {
  const { app, request } = call;
  const [, scheme = '', given = ''] = /^(Basic|Bearer) +(\S+)/i.exec(request.headers.authorization ?? '') ?? [];
  const [username = '', password = given] = /^basic/i.test(scheme)
    ? Buffer.from(given, 'base64').toString().split(/:(.*)/s)
    : [];
  if (!scheme) return { ...call, user: null, again: () => null };
  const byToken = userOfToken(app, password);
  if (byToken) {
    refuseIfMustEnrol(app, byToken);
    return { ...call, user: byToken, again: () => userOfToken(app, password) };
  }
  const proof = await checkCredentials(app, visitorOf(call), {
    username: username.slice(0, 200),
    password: password.slice(0, 200),
  });
  const needsToken = (user: User): boolean => hasSecondFactor(app, user) || needsSecondFactor(app, user);
  const again = (): User | null => {
    const now = storedDigest(app, username) === proof.digest ? findUser(app, username) : null;
    return now && !now.disabled && !needsToken(now) ? now : null;
  };
  const user = await actOnProof(app, proof, (proven) => proven);
  if (needsToken(user))
    throw new Refusal(
      401,
      'token-required',
      'This account needs a second factor. Give a token in place of its password.',
    );
  return { ...call, user, again };
}

const route = (path: string, handle: (call: Follower) => Promise<unknown> | unknown): Route => ({
  method: 'get',
  path,
  access: 'anyone',
  async handle(call) {
    const { request, response } = call;
    response.setHeader('Access-Control-Allow-Origin', '*');
    try {
      await handle(await asFollower(call));
    } catch (error) {
      if (!(error instanceof Refusal) || response.headersSent) throw error;
      // Clients send their login only once they are asked for it.
      const code = error.status === 403 && !request.headers.authorization ? 401 : error.status;
      if (code === 401) response.setHeader('WWW-Authenticate', 'Basic realm="Linejudge", charset="UTF-8"');
      if (error.retryAfterSeconds) response.setHeader('Retry-After', error.retryAfterSeconds);
      response.status(code).json({ code, message: error.message });
    }
  },
});

/** The API knows no contest without an end. */
function opened(call: AnyCall): { contest: Contest; audience: Audience } {
  const contest = namedContest(call);
  if (contest.endAt === null) notFound('contest with an end');
  requireBoard(call.app, contest, call.user);
  return { contest, audience: viewerOf(call.user, contest, 'public') };
}

function caughtUp(call: AnyCall): Promise<Epoch> {
  const { contest, audience } = opened(call);
  return liveFeed(call.app, contest, audience).catchUp();
}

function sendFeed(call: Follower): Promise<void> {
  const { contest, audience } = opened(call);
  const isEntitled = (): boolean => {
    try {
      const now = opened({ ...call, user: call.again() });
      return now.contest.id === contest.id && now.audience === audience;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };
  return follow(call, { live: liveFeed(call.app, contest, audience), isEntitled });
}

async function* scoreboardJson(call: AnyCall): AsyncIterable<string> {
  const { app } = call;
  const { contest, audience } = opened(call);
  const wanted = queryText(call.request, 'group_id');
  const group =
    wanted && (groupsOf(app, contest).find(({ name }) => idFor(name) === wanted)?.name ?? notFound('group'));
  const ranking = (await standingsOf(app, contest.id, audience, 'latest')).copyOf(group);
  const state = boardState(app, contest, audience);
  const now = Math.max(contest.startAt, Math.min(app.clock(), lastDeadline(app, contest)));
  const head = {
    time: new Date(now).toISOString(),
    contest_time: relative(now - contest.startAt),
    state: stateEvent(app, contest, state === 'final').data,
  };
  yield `${JSON.stringify(head).slice(0, -1)},"rows":[`;
  let separator = '';
  for (const row of scoreboardRows(ranking, state !== 'scheduled')) {
    yield separator + JSON.stringify(row);
    separator = ',';
  }
  yield ']}';
}

const sendObject = async (call: AnyCall, type: string, id: string | null): Promise<unknown> =>
  call.response.type('json').send(objectIn(call.app, await caughtUp(call), type, id));

export const contestApiRoutes: Route[] = [
  route('/ccs', ({ response }) =>
    response.json({
      version: '2026-01',
      version_url: 'https://ccs-specs.icpc.io/2026-01/contest_api',
      provider: { name: 'Linejudge', version },
    }),
  ),
  route('/ccs/contests', ({ app, response, user }) => {
    const contests = listContests(app, user, MAX_CONTESTS, 0).filter(
      (one) => one.endAt !== null && !boardBarrier(app, one, user),
    );
    response.json(contests.map((contest) => contestEvent(app, contest).data));
  }),
  route(CONTEST, (call) => call.response.json(contestEvent(call.app, opened(call).contest).data)),
  route(`${CONTEST}/access`, (call) => {
    opened(call);
    call.response.json({
      capabilities: [],
      endpoints: [...PROPERTIES].map(([type, names]) => ({ type, properties: names.split(' ') })),
    });
  }),
  route(`${CONTEST}/event-feed`, sendFeed),
  route(`${CONTEST}/scoreboard`, (call) => sendDownload(call, { type: 'json' }, () => scoreboardJson(call))),
  route(`${CONTEST}/state`, (call) => sendObject(call, 'state', null)),
  route(`${CONTEST}/:type`, async (call) => {
    const feed = await caughtUp(call);
    if (!PROPERTIES.has(call.param('type'))) notFound('endpoint');
    await sendDownload(call, { type: 'json' }, () => collectionIn(call.app, feed, call.param('type')));
  }),
  route(`${CONTEST}/:type/:id`, (call) => sendObject(call, call.param('type'), call.param('id'))),
];
