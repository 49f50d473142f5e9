// The heading and tabs that staff see above each page of one contest.

import { may } from '../../domain/accounts/permissions.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { hasOpenedHints } from '../../domain/contests/opened-hints.ts';
import type { Phase } from '../../domain/contests/schedule.ts';
import { managing } from './contest-frame.ts';
import type { Call } from './route.ts';

interface Link {
  href: string;
  label: string;
}

export interface ContestHeading {
  contest: Contest & { phase: Phase };
  links: Link[];
  tabs: (Link & { current: boolean })[];
}

/** A tab leads to the first of its sections, and is marked on the pages of all of them. */
const TABS = [
  { label: 'Settings', sections: [''], needs: 'organise' },
  { label: 'Contestants', sections: ['/contestants', '/rosters'], needs: 'organise' },
  { label: 'Staff and groups', sections: ['/staff'], needs: 'organise' },
  { label: 'Inputs and timers', sections: ['/inputs', '/attempts'], needs: 'organise' },
  { label: 'Class', sections: ['/class'], needs: 'assist' },
  { label: 'Messages', sections: ['/messages'], needs: 'assist' },
  { label: 'Gradebook', sections: ['/gradebook'], needs: 'assist' },
  { label: 'Hints', sections: ['/hints'], needs: 'assist' },
  { label: 'Statistics', sections: ['/statistics'], needs: 'assist' },
  { label: 'Results', sections: ['/results'], needs: 'organise' },
] as const;

export function contestHeading(call: Call): ContestHeading {
  const { managed, phase, home } = managing(call);
  const { path } = call.request;
  const isCurrent = (section: string): boolean => (section ? path.startsWith(section, home.length) : path === home);
  const hasHints = managed.hints || hasOpenedHints(call.app, managed.id);
  const seesScoreboard = managed.scoreboard !== 'staff' || may(call.user, 'see-hidden-results', managed);
  return {
    contest: { ...managed, phase },
    links: [
      ...(managed.joinByName && may(call.user, 'organise', managed)
        ? [{ href: `${home}/lesson`, label: 'Join screen' }]
        : []),
      { href: `/contests/${managed.slug}`, label: 'Contest page' },
      ...(seesScoreboard ? [{ href: `/contests/${managed.slug}/scoreboard`, label: 'Scoreboard' }] : []),
      { href: `/admin/submissions?contest=${managed.slug}`, label: 'Its submissions' },
    ],
    tabs: TABS.filter(({ label, needs }) => may(call.user, needs, managed) && (label !== 'Hints' || hasHints)).map(
      ({ label, sections }) => ({
        href: home + sections[0],
        label,
        current: sections.some(isCurrent),
      }),
    ),
  };
}

/** The title and the heading of one such page. */
export function contestPage(call: Call, title: string): { title: string; heading: ContestHeading } {
  const heading = contestHeading(call);
  return { title: `${title} · ${heading.contest.name}`, heading };
}
