import type { Response } from 'express';
import { contestNamed } from '../contests/contests.ts';
import type { Route } from '../http/route.ts';
import { perJudge } from '../judge.ts';
import { frame, openStream, send } from './streams.ts';

/** The open pages of each contestant, by contest and user. */
const audienceOf = perJudge((judge) => {
  const audience = new Map<string, Set<Response>>();
  judge.events.on('submission', ({ contestId, userId }) => {
    for (const response of audience.get(`${contestId} ${userId}`) ?? []) send(response, frame('refresh', 0));
  });
  return audience;
});

export const livePages: Route[] = [
  {
    method: 'get',
    path: '/contests/:contest/live',
    access: 'anyone',
    handle({ judge, response, user, param }) {
      const key = `${contestNamed(judge, param('contest')).id} ${user?.id}`;
      const audience = audienceOf(judge);
      const pages = audience.get(key) ?? new Set();
      audience.set(key, pages.add(response));
      openStream(judge, response);
      response.once('close', () => {
        pages.delete(response);
        if (pages.size === 0) audience.delete(key);
      });
    },
  },
];
