// Staff's list of submissions, with its filter.

import { verdict as verdictName } from '../../../common/format.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { contestChoices, problemChoices } from '../../domain/contests/choices.ts';
import { findContest, problemsOf } from '../../domain/contests/contests.ts';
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

/** A contest's own staff choose among its problems by label, once it has started. */
function problemsToChoose({ app, request, user }: Call): { slug: string; title: string }[] {
  const contest = findContest(app, queryText(request, 'contest'));
  const isOpen = contest && may(user, 'assist', contest) && phaseOf(app, contest) !== 'scheduled';
  const problems =
    isOpen && !may(user, 'administer')
      ? problemsOf(app, contest).map(({ slug, label }) => ({ slug, title: label }))
      : problemChoices(app, user);
  return problems.toSorted((a, b) => a.slug.localeCompare(b.slug));
}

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
