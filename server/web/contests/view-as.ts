import { conflict, notFound, Refusal } from '../../base/refusal.ts';
import { userById } from '../../domain/accounts/manage.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { findUser } from '../../domain/accounts/users.ts';
import { contestIdOfSubmission } from '../../domain/standings/read-submissions.ts';
import { sendRefusal } from '../http/errors.ts';
import { namedContest, namedContestantInOwnGroups } from '../http/named.ts';
import { type RouteMatch, rerouted } from '../http/page-table.ts';
import { queryText } from '../http/paging.ts';
import type { Call, Route } from '../http/route.ts';

// Staff see a contest's pages as one of its contestants does. Nothing is handed out, marked as read or sent meanwhile.

const SHOWN_PAGES = ['', '/problems/:problem', '/scoreboard', '/scoreboard/:problem', '/submissions', '/messages']
  .map((path) => `/contests/:contest${path}`)
  .concat('/submissions/:id');

async function showAs(call: Call): Promise<void> {
  const { app, request, pages } = call;
  const contest = namedContest(call);
  const contestant = namedContestantInOwnGroups(call);
  const user = findUser(app, call.param('username')) ?? userById(app, contestant.founderId);
  if (may(user, 'assist', contest)) throw conflict(`${user.username} is on the staff. Choose a contestant.`);
  const pageAt = (address: string): RouteMatch | null => {
    const found = pages.find('get', address.split(/[?#]/)[0] as string);
    if (!found || !SHOWN_PAGES.includes(found.route.path)) return null;
    const { id, contest: slug } = found.params;
    return (id ? contestIdOfSubmission(app, Number(id) || 0) === contest.id : slug === contest.slug) ? found : null;
  };
  const address = queryText(request, 'at') || `/contests/${contest.slug}`;
  const found = pageAt(address) ?? notFound('page');
  const relink = (link: string): string => {
    const [target = '', anchor] = (link.startsWith('?') ? address.split('?')[0] + link : link).split('#');
    return pageAt(target) ? `${request.path}?at=${encodeURIComponent(target)}${anchor ? `#${anchor}` : ''}` : link;
  };
  const viewAs = { name: user.name, back: `/admin/contests/${contest.slug}/gradebook`, relink };
  const theirs = { ...rerouted(call, found, address), user, viewAs };
  try {
    await found.route.handle(theirs);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    sendRefusal(theirs, error);
  }
}

export const viewAsPages: Route[] = [
  { method: 'get', path: '/admin/contests/:contest/contestants/:username/view', access: 'assistant', handle: showAs },
];
