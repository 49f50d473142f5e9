// Which problems a contest's form shows: those that are ticked, and a page of others that match its search.
import { may } from '../../domain/accounts/permissions.ts';
import { chosenProblems, type OfferedProblem, problemChoices, topicChoices } from '../../domain/contests/choices.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import { PAGE_SIZE } from '../http/paging.ts';
import { filterControls, filterIn } from '../http/problem-filter.ts';
import type { Call } from '../http/route.ts';
import { tickedProblems } from './contest-form.ts';

export interface FinderView {
  controls: LabelledControl[];
  note: string;
  /** Without JavaScript, a search opens the page anew. */
  wasUsed: boolean;
  offersLibrary: boolean;
}

function noteOn(found: number, isFiltered: boolean): string {
  if (found > PAGE_SIZE) return `Only the ${PAGE_SIZE} newest are shown. Find others by title, level or topic.`;
  return found === 0 && isFiltered ? 'No problem is found.' : '';
}

export function findProblems(call: Call, contest: Contest | null): { offered: OfferedProblem[]; finder: FinderView } {
  const { app, request, user, refused } = call;
  const filter = filterIn(request);
  // A refused form comes back with every problem that was ticked, whichever search had found it.
  const chosen = chosenProblems(app, user, contest?.id ?? 0, tickedProblems(refused?.values ?? {}));
  const found = problemChoices(app, user, filter, PAGE_SIZE + 1);
  const others = found.slice(0, PAGE_SIZE).filter(({ slug }) => !chosen.some((one) => one.slug === slug));
  // The controls lie within the contest's form, and belong to a form of their own.
  const controls = filterControls(filter, topicChoices(app, user)).map((control) => ({
    ...control,
    attributes: 'form="find-problems"',
  }));
  const wasUsed = Object.values(filter).some(Boolean);
  const note = noteOn(found.length, wasUsed);
  return {
    offered: [...chosen, ...others],
    finder: { controls, note, wasUsed, offersLibrary: may(user, 'write-problems') },
  };
}
