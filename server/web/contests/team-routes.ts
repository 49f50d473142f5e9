import { z } from 'zod';
import { say, type Text } from '../../../common/words/say.ts';
import { parse } from '../../base/fields.ts';
import { joinFields } from '../../domain/contests/join.ts';
import { formTeam, joinTeam, leaveTeam, teamFields } from '../../domain/contests/teams.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { namedContest } from '../http/named.ts';
import { redirect } from '../http/render.ts';
import { text } from '../http/replies.ts';
import type { Call, Route } from '../http/route.ts';

const TEAMS = '/contests/:contest/teams';

const form = (call: Call): string =>
  formTeam(call.app, namedContest(call), call.user, parse(teamFields, call.request.body).name);
const joinByCode = (call: Call): Promise<void> =>
  joinTeam(call.app, namedContest(call), call.user, parse(joinFields, call.request.body).code);
const leave = (call: Call): void => leaveTeam(call.app, namedContest(call), call.user);

const page = (path: string, act: (call: Call) => unknown, notice: Text): Route => ({
  method: 'post',
  path,
  access: 'user',
  async handle(call) {
    await act(call);
    redirect(call, `/contests/${call.param('contest')}`, notice);
  },
});

export const teamPages: Route[] = [
  page(TEAMS, form, say('Your team is formed. Give the others its code.')),
  page(`${TEAMS}/join`, joinByCode, say('You are in the team.')),
  page(`${TEAMS}/leave`, leave, say('You have left the team.')),
];

const place = { method: 'post', access: 'user' } as const;

export const teamApi: ApiRoute[] = [
  endpoint({
    ...place,
    path: TEAMS,
    name: 'formTeam',
    summary: 'Form a team',
    body: teamFields,
    status: 201,
    reply: z.object({ code: text }),
    handle: (call) => ({ code: form(call) }),
  }),
  endpoint({
    ...place,
    path: `${TEAMS}/join`,
    name: 'joinTeam',
    summary: 'Join a team by its code',
    body: joinFields,
    handle: joinByCode,
  }),
  endpoint({ ...place, path: `${TEAMS}/leave`, name: 'leaveTeam', summary: 'Leave your team', handle: leave }),
];
