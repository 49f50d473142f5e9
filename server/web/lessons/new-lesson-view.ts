// The ready lessons, and the form that starts a lesson.
import { inLanguage, say } from '../../../common/words/say.ts';
import { type LibraryProblem, libraryProblems } from '../../domain/authoring/library.ts';
import { READY_LESSONS } from '../../domain/lessons/ready-lessons.ts';
import { MAX_PASTED_LENGTH } from '../../domain/lessons/start-lesson.ts';
import { byLevel, previewAddress } from '../authoring/library-view.ts';
import { visitorsLanguage } from '../http/languages.ts';
import { queryText } from '../http/paging.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { reachOf, type Unreachable } from './screen-view.ts';

export interface ReadyLink {
  href: string;
  title: string;
  needs: string;
}

interface Choice extends LibraryProblem {
  address: string;
  isChosen: boolean;
}

export interface NewLessonView extends Page {
  ready: (ReadyLink & { current: boolean })[];
  name: string;
  needs: string;
  chosen: Choice[];
  others: { heading: string; cards: Choice[] }[];
  pastedAttributes: string;
  unreachable: Unreachable | null;
}

export const READY_LINKS: ReadyLink[] = Object.entries(READY_LESSONS).map(([key, { title, needs }]) => ({
  href: `/admin/new-lesson?lesson=${key}`,
  title: `${title}`,
  needs,
}));

export async function newLessonView(call: Call): Promise<NewLessonView> {
  const { request } = call;
  const [key, lesson] = Object.entries(READY_LESSONS).find(([key]) => key === queryText(request, 'lesson')) ?? [];
  const slugs = lesson?.problems ?? [queryText(request, 'problem')];
  const choices = (await libraryProblems()).map((problem) => ({
    ...problem,
    address: previewAddress(problem),
    isChosen: slugs.includes(problem.slug),
  }));
  return {
    title: 'Start a lesson',
    scripts: ['new-lesson'],
    ready: READY_LINKS.map((link) => ({ ...link, current: link.href.endsWith(`=${key}`) })),
    // Staff's pages are English, and yet the name is for the teacher's pupils.
    name: inLanguage(visitorsLanguage(request), lesson?.title ?? say('Lesson')),
    needs: lesson?.needs ?? '',
    chosen: slugs.flatMap((slug) => choices.filter((choice) => choice.slug === slug)),
    others: byLevel(choices.filter(({ isChosen }) => !isChosen)),
    pastedAttributes: `rows="4" maxlength="${MAX_PASTED_LENGTH}" spellcheck="false" dir="auto"`,
    unreachable: reachOf(call).unreachable,
  };
}
