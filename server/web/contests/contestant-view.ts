// Staff's page of one contestant.

import { queryWith } from '../../../common/format.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { type Contestant, membersOf } from '../../domain/contests/contestants.ts';
import { problemsOf } from '../../domain/contests/contests.ts';
import { problemById } from '../../domain/problems/problems.ts';
import { type Adjustment, adjustmentsOf } from '../../domain/standings/adjustments.ts';
import { fieldFor, type OwnResults, ownBadge } from '../../domain/standings/own-results.ts';
import { ruleOf } from '../../domain/standings/rules.ts';
import { managing } from '../http/contest-frame.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import type { Call } from '../http/route.ts';

export interface ContestantView {
  contestant: Contestant;
  address: string;
  links: { href: string; label: string }[];
  results: { label: string; title: string; badge: OwnResults['badge']; codeAddress: string | null }[];
  extensionFields: LabelledControl[];
  /** Null in a contest without teams. */
  team: { name: string; members: { username: string; name: string; action: string }[] } | null;
  adjusting: {
    made: (Adjustment & { title: string })[];
    problemOptions: string[][];
    /** Null under a rule that has nothing to adjust. */
    amount: { label: string; hint: string } | null;
  };
  mayRemove: boolean;
}

const PENALTY_AMOUNT = {
  label: 'Penalty minutes to add',
  hint: 'Write -5 to take 5 off. They count once the problem is solved.',
};
const POINTS_AMOUNT = {
  label: 'Points to add',
  hint: 'Write -5 to take 5 off. A problem’s score stays at 0 or more.',
};

const inHours = (minutes: number | undefined): number | '' => (minutes ? Number((minutes / 60).toFixed(3)) : '');

export async function contestantView(call: Call, contestant: Contestant): Promise<ContestantView> {
  const { app, user } = call;
  const { managed, home } = managing(call);
  const address = `${home}/contestants/${contestant.username}`;
  const problems = problemsOf(app, managed);
  const field = await fieldFor(app, managed, user, problems, 'if-ready');
  const extensions = contestant.extensions;
  const members = membersOf(app, contestant.id);
  const isAdmin = may(user, 'administer');
  const accountLinks = members.map(({ username }) => ({
    href: `/admin/accounts/${username}`,
    label: `Account ${username}`,
  }));
  const ownSubmissions = queryWith({}, { contest: managed.slug, username: contestant.username });
  const team = {
    name: contestant.teamCode ? contestant.name : '',
    members: members.map((member) => ({ ...member, action: `${home}/contestants/${member.username}/team` })),
  };
  const { adjusts } = ruleOf(managed);
  return {
    contestant,
    address,
    links: [
      ...(isAdmin ? accountLinks : []),
      { href: `${address}/view`, label: 'See the contest as they do' },
      { href: `/admin/submissions${ownSubmissions}`, label: 'Their submissions' },
    ],
    results: problems.map((problem) => {
      const badge = ownBadge(app, managed, contestant, problem, field);
      const codeAddress = managed.editor && managed.staffSeeCode ? `${address}/code/${problem.slug}` : null;
      return { ...problem, codeAddress, badge: badge && { ...badge, text: `${badge.text}`.replace('You have ', '') } };
    }),
    extensionFields: problems.map(({ id, slug, label }) => ({
      name: `hours-${slug}`,
      label: `More hours for ${label}`,
      value: inHours(extensions[id]),
    })),
    team: managed.teamSize > 1 ? team : null,
    adjusting: {
      made: adjustmentsOf(app, managed, contestant.id, 'staff').map((adjustment) => ({
        ...adjustment,
        title: problemById(app, adjustment.problemId).title,
      })),
      problemOptions: problems.map(({ slug, label, title }) => [slug, `${label}. ${title}`]),
      amount: adjusts && (adjusts === 'penalty' ? PENALTY_AMOUNT : POINTS_AMOUNT),
    },
    mayRemove: isAdmin,
  };
}
