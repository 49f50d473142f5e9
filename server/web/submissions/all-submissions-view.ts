// Staff's list of submissions, with its filter.

import { verdict as verdictName } from '../../../common/format.ts';
import { groupedBy } from '../../../common/grouped-by.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { contestChoices, problemChoices } from '../../domain/contests/choices.ts';
import { contestById, problemsOf } from '../../domain/contests/contests.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import type { Submission } from '../../domain/standings/read-submissions.ts';
import { type Paged, queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';
import { VERDICT_CHOICES } from './filter.ts';

export interface AllSubmissionsView {
  submissions: Paged<Submission>;
  options: Record<'contest' | 'problem' | 'verdict', string[][]>;
  emptyText: string;
  seesAll: boolean;
  /** Whether a verdict is awaited, so that the page keeps refreshing. */
  busy: boolean;
}

const ANY = ['', 'Any'];

/** The problems of the chosen contest, or else of all where the user is on the staff. A contest must have started. */
function assistedProblems({ app, request, user }: Call): { slug: string; title: string }[] {
  const assisted = contestChoices(app, user, 'assist');
  const chosen = assisted.filter(({ slug }) => slug === queryText(request, 'contest'));
  const contests = (chosen.length > 0 ? chosen : assisted).map(({ id }) => contestById(app, id));
  const labelled = contests
    .filter((contest) => phaseOf(app, contest) !== 'scheduled')
    .flatMap((contest) =>
      problemsOf(app, contest).map(({ slug, label }) => ({
        slug,
        label: contests.length > 1 ? `${contest.name}: ${label}` : label,
      })),
    );
  return [...groupedBy(labelled, ({ slug }) => slug)].map(([slug, places]) => ({
    slug,
    title: places.map(({ label }) => label).join(', '),
  }));
}

/** An admin chooses among all problems by title, and a contest's own staff among its problems by label. */
const problemsToChoose = (call: Call): { slug: string; title: string }[] =>
  may(call.user, 'administer')
    ? problemChoices(call.app, call.user).toSorted((a, b) => a.slug.localeCompare(b.slug))
    : assistedProblems(call);

export function allSubmissionsView(call: Call, submissions: Paged<Submission>): AllSubmissionsView {
  const isFiltered = Object.values(call.request.query).some(Boolean);
  return {
    submissions,
    options: {
      contest: [ANY, ...contestChoices(call.app, call.user, 'assist').map(({ slug, name }) => [slug, name])],
      problem: [ANY, ...problemsToChoose(call).map(({ slug, title }) => [slug, title])],
      verdict: [ANY, ...VERDICT_CHOICES.map((verdict) => [verdict, verdictName(verdict)])],
    },
    emptyText: isFiltered ? 'No submission matches.' : 'There are no submissions to show yet.',
    seesAll: may(call.user, 'administer'),
    busy: submissions.items.some(({ verdict }) => verdict === null),
  };
}
