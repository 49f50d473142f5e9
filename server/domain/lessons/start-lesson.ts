// A lesson is a classroom contest that starts now and has no end, so its problems stay open in Practice and for homework.
import { z } from 'zod';
import type { App } from '../../base/app.ts';
import type { Client } from '../../base/client.ts';
import { manyFromForm } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { readableSecret } from '../accounts/passwords.ts';
import type { Actor } from '../accounts/users.ts';
import { libraryProblems } from '../authoring/library.ts';
import { type LibraryPackage, readLibraryPackage, storeUnlessCopied } from '../authoring/library-copies.ts';
import { type Contest, findContest } from '../contests/contests.ts';
import { SETTINGS } from '../contests/settings.ts';
import { setUpContest } from '../formats/set-up-contest.ts';
import type { Batch } from '../rosters/batches.ts';
import { confirmRoster } from '../rosters/import-roster.ts';
import { previewRead, readPastedNames } from '../rosters/receive-roster.ts';

export const MAX_PASTED_LENGTH = 20_000;

export const lessonFields = z.object({
  name: SETTINGS.name.schema,
  timeZone: SETTINGS.timeZone.schema.optional(),
  problems: manyFromForm,
  pasted: z
    .string()
    .max(MAX_PASTED_LENGTH, 'Paste at most 20,000 characters. Import a longer list later, under Contestants.')
    .default(''),
});

type LessonFields = z.output<typeof lessonFields>;

async function readChosen(app: App, slugs: string[]): Promise<LibraryPackage[]> {
  const known = new Set((await libraryProblems()).map(({ slug }) => slug));
  const unknown = slugs.find((slug) => !known.has(slug));
  if (unknown !== undefined) throw invalid(`The library has no problem called ${unknown.slice(0, 40)}.`).at('problems');
  if (slugs.length === 0) throw invalid('Tick at least one problem.').at('problems');
  return Promise.all([...new Set(slugs)].map((slug) => readLibraryPackage(app, slug)));
}

/** A lesson is unlisted, so its address is not made from its name, which strangers could guess. */
function freeSlug(app: App): string {
  const slug = `lesson-${readableSecret(2)}`;
  return findContest(app, slug) ? freeSlug(app) : slug;
}

/** Whether each pasted line is one new person, so that a preview would have nothing to ask. */
const isPlainList = ({ plan, source }: Batch): boolean =>
  Boolean(source?.layout.isBareList) && plan.every(({ match }) => match === 'new');

/** `roster` is null without pasted names. It is left in preview unless it is a plain list of new people. */
export async function startLesson(
  app: App,
  teacher: Actor,
  client: Client,
  { name, timeZone, problems, pasted }: LessonFields,
): Promise<{ lesson: Contest; roster: Batch | null }> {
  const packages = await readChosen(app, problems);
  const names = pasted.trim() ? await readPastedNames(app, teacher.user, client, pasted) : null;
  teacher.confirm();
  const lesson = app.db.transaction(() =>
    setUpContest(app, {
      slug: freeSlug(app),
      name,
      timeZone,
      format: 'classroom',
      entry: 'code',
      joinByName: true,
      personalInputs: true,
      // A contest with no end never publishes its answers.
      editorials: 'once-solved',
      start: new Date(app.clock()).toISOString(),
      end: null,
      problems: packages.map((read) => ({ slug: storeUnlessCopied(app, read).slug })),
    }),
  );
  const roster = names && (await previewRead(app, teacher.user, lesson, names));
  if (roster && isPlainList(roster)) confirmRoster(app, teacher, lesson, roster, {});
  return { lesson, roster };
}
