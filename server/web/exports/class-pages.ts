import { may } from '../../domain/accounts/permissions.ts';
import { type Change, followChanges } from '../../domain/changes.ts';
import { countContestants } from '../../domain/contests/contestants.ts';
import { problemsOf } from '../../domain/contests/contests.ts';
import { identify } from '../http/caller.ts';
import { namedContest } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { frame, openStream, sendPrivately } from '../live/streams.ts';
import { classView } from './class-view.ts';

const CLASS = '/admin/contests/:contest/class';

/** Changes are gathered for this long before the page refreshes. A larger class costs more to draw. */
const GATHER_MS = { least: 700, forEachContestant: 1 };

function streamClass(call: Call): void {
  const { app, request, response } = call;
  const contest = namedContest(call);
  const stream = openStream(call, () => may(identify(app, request), 'assist', contest));
  const isNews = ({ kind, contestId, subjectId }: Change): boolean =>
    kind === 'trial-run'
      ? problemsOf(app, contest).some(({ id }) => id === subjectId)
      : kind === 'erasure' || (contestId === contest.id && kind !== 'message');
  let timer: NodeJS.Timeout | undefined;
  const refresh = (): void => {
    timer = undefined;
    sendPrivately(stream, frame('refresh', 'now'));
  };
  const refreshSoon = (): void => {
    timer ??= setTimeout(refresh, GATHER_MS.least + GATHER_MS.forEachContestant * countContestants(app, contest.id));
  };
  const stopFollowing = followChanges(app, (changes) => changes.some(isNews) && refreshSoon());
  // Something may have changed since the page was drawn.
  refreshSoon();
  response.once('close', () => {
    stopFollowing();
    clearTimeout(timer);
  });
}

export const classPages: Route[] = [
  {
    method: 'get',
    path: CLASS,
    access: 'assistant',
    handle: async (call) => render(call, 'admin/class', await classView(call)),
  },
  { method: 'get', path: `${CLASS}/live`, access: 'assistant', handle: streamClass },
];
