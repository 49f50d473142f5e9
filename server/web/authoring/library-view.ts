// The library's list, and the preview of one of its problems.
import { groupedBy } from '../../../common/grouped-by.ts';
import { staffAsker } from '../../base/parsing/run-parser.ts';
import { may, mayEdit } from '../../domain/accounts/permissions.ts';
import { type LibraryProblem, libraryProblems } from '../../domain/authoring/library.ts';
import { copyOf } from '../../domain/authoring/library-copies.ts';
import { previewOf } from '../../domain/authoring/library-preview.ts';
import { LEVELS } from '../../domain/problems/classification.ts';
import type { LabelledControl } from '../http/forms/controls.ts';
import { classificationInWords, filterControls, filterIn } from '../http/problem-filter.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { type StatementView, statementView } from '../http/statement-view.ts';
import { problemHome } from '../rejudging/heading-view.ts';

interface LibraryCard extends LibraryProblem {
  address: string;
  /** The judge's copy. It has an address only for a reader who may edit it. */
  copy: { slug: string; address: string | null } | null;
}

export interface LibraryView extends Page {
  filterControls: LabelledControl[];
  levels: { heading: string; cards: LibraryCard[] }[];
  mayStartLesson: boolean;
}

export interface PreviewView extends Page {
  card: LibraryCard;
  about: string;
  statement: StatementView;
  isAdmin: boolean;
}

export const previewAddress = ({ slug }: LibraryProblem): string => `/admin/library/${slug}`;

export function byLevel<Item extends LibraryProblem>(items: Item[]): { heading: string; cards: Item[] }[] {
  return [...groupedBy(items, ({ level }) => level)].map(([level, cards]) => ({
    heading: level ? `Level ${level}: ${LEVELS[level - 1]}` : 'No level',
    cards,
  }));
}

function cardOf({ app, user }: Call, problem: LibraryProblem): LibraryCard {
  const copy = copyOf(app, problem.slug);
  return {
    ...problem,
    address: previewAddress(problem),
    copy: copy ? { slug: copy.slug, address: mayEdit(user, copy) ? problemHome(copy) : null } : null,
  };
}

export async function libraryView(call: Call): Promise<LibraryView> {
  const filter = filterIn(call.request);
  const topics = new Set((await libraryProblems()).flatMap((problem) => problem.topics));
  return {
    title: 'Library',
    filterControls: filterControls(filter, [...topics].sort()),
    levels: byLevel((await libraryProblems(filter)).map((problem) => cardOf(call, problem))),
    mayStartLesson: may(call.user, 'administer'),
  };
}

export async function previewView(call: Call, problem: LibraryProblem): Promise<PreviewView> {
  const address = previewAddress(problem);
  const shown = await previewOf(call.app, staffAsker(call.user, call.response), problem, address);
  return {
    title: `${problem.title} · Library`,
    card: cardOf(call, problem),
    about: classificationInWords(problem),
    statement: statementView(shown, address, () => address),
    isAdmin: may(call.user, 'administer'),
  };
}
