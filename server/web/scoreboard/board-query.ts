import { type Audience, viewerOf } from '../../domain/standings/mask.ts';
import { namedContest } from '../http/named.ts';
import { pageNumber, queryText } from '../http/paging.ts';
import type { AnyCall } from '../http/route.ts';
import type { BoardQuery } from './board-view.ts';

export function boardQuery({ request }: AnyCall): BoardQuery {
  return {
    page: pageNumber(request),
    search: queryText(request, 'search'),
    affiliation: queryText(request, 'affiliation'),
    group: queryText(request, 'group'),
  };
}

/** An admin's page shows the public board unless asked otherwise, since it may be on a projector. */
export function wantedAudience(call: AnyCall): Audience {
  return queryText(call.request, 'sight') === 'full' ? viewerOf(call.user, namedContest(call), 'public') : 'public';
}
