import { z } from 'zod';
import { oneOf, parse } from '../../base/fields.ts';
import { changeSettings } from '../../domain/formats/set-up-contest.ts';
import { lessonFields, startLesson } from '../../domain/lessons/start-lesson.ts';
import { contestAudits, settingsOf } from '../contests/audits.ts';
import { valuesInWords } from '../http/audit-words.ts';
import { addAuditDetails } from '../http/audits.ts';
import { actorOf } from '../http/caller.ts';
import { adminForm, type Outcome } from '../http/forms/admin-form.ts';
import { namedContest } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { newLessonView } from './new-lesson-view.ts';
import { screenView } from './screen-view.ts';

const SCREEN = '/admin/contests/:contest/lesson';

const entryFields = z.object({ entry: oneOf(['code', 'roster']) });

const showForm = async (call: Call): Promise<void> => render(call, 'admin/new-lesson', await newLessonView(call));

const showScreen = (call: Call): void => render(call, 'admin/lesson', screenView(call));

async function start(call: Call): Promise<Outcome> {
  const fields = parse(lessonFields, call.request.body);
  // Otherwise the entry would be written from the form's fields, with the pupils' names.
  addAuditDetails(call, `Name: ${fields.name}`);
  const { lesson, roster } = await startLesson(call.app, actorOf(call), call.response, fields);
  addAuditDetails(call, `Short name: ${lesson.slug}`, ...valuesInWords(settingsOf(call.app, lesson, 'log')));
  const home = `/admin/contests/${lesson.slug}`;
  if (roster?.state !== 'preview') return { to: `${home}/lesson` };
  return {
    to: `${home}/rosters/${roster.id}`,
    notice: 'The lesson is running. Check these names, and then open “Join screen”.',
  };
}

export const lessonPages: Route[] = [
  { method: 'get', path: '/admin/new-lesson', access: 'admin', handle: showForm },
  adminForm('/admin/new-lesson', 'admin', { words: 'started a lesson' }, start),
  { method: 'get', path: SCREEN, access: 'organiser', handle: showScreen },
  adminForm(SCREEN, 'organiser', contestAudits.change, (call): undefined => {
    changeSettings(call.app, namedContest(call), parse(entryFields, call.request.body));
  }),
];
