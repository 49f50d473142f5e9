import { z } from 'zod';
import { type LibraryProblem, libraryProblemNamed, libraryProblems } from '../../domain/authoring/library.ts';
import {
  copyOf,
  importFromLibrary,
  readLibraryPackage,
  storeFreshCopy,
} from '../../domain/authoring/library-copies.ts';
import { figureOf } from '../../domain/authoring/library-preview.ts';
import { problemFilter } from '../../domain/problems/classification.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import type { AuditAction } from '../http/audits.ts';
import { confirmCaller } from '../http/caller.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { render } from '../http/render.ts';
import { text } from '../http/replies.ts';
import type { Call, Route } from '../http/route.ts';
import { describeFile } from '../http/send-files.ts';
import { classifiedProblem } from './classification-api.ts';
import { libraryView, previewView } from './library-view.ts';

const PROBLEM = '/admin/library/:problem';

const libraryAudits = {
  import: { words: 'added :problem from the library' },
  importAgain: {
    words: 'added a fresh copy of :problem from the library',
    subject: (call) => () => ({ Copy: copyOf(call.app, call.param('problem'))?.slug ?? '' }),
  },
} satisfies Record<string, AuditAction>;

const named = (call: Call): Promise<LibraryProblem> => libraryProblemNamed(call.param('problem'));

const importNamed = async (call: Call): Promise<Problem> =>
  importFromLibrary(call.app, await named(call), () => confirmCaller(call));

const added = ({ title, slug }: Problem): string => `${title} is added as ${slug}. Tick it in a contest’s settings.`;

const showLibrary = async (call: Call): Promise<void> => render(call, 'admin/library', await libraryView(call));

const showPreview = async (call: Call): Promise<void> =>
  render(call, 'admin/library-problem', await previewView(call, await named(call)));

async function sendFigure(call: Call): Promise<void> {
  const figure = await figureOf(await named(call), call.param('name'));
  describeFile(call.response, call.param('name'), 'show');
  call.response.send(figure);
}

export const libraryPages: Route[] = [
  { method: 'get', path: '/admin/library', access: 'setter', handle: showLibrary },
  { method: 'get', path: PROBLEM, access: 'setter', handle: showPreview },
  { method: 'get', path: `${PROBLEM}/files/:name`, access: 'setter', handle: sendFigure },
  adminForm(PROBLEM, 'setter', libraryAudits.import, async (call) => added(await importNamed(call))),
  adminForm(`${PROBLEM}/fresh-copy`, 'admin', libraryAudits.importAgain, async (call) => {
    const read = await readLibraryPackage(call.app, (await named(call)).slug);
    confirmCaller(call);
    return added(storeFreshCopy(call.app, read));
  }),
];

export const libraryApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: '/library',
    access: 'setter',
    name: 'listLibrary',
    summary: 'The problems that ship with the judge',
    query: problemFilter,
    reply: z.object({ problems: z.array(classifiedProblem) }),
    handle: async (_call, { query }) => ({ problems: await libraryProblems(query()) }),
  }),
  endpoint({
    method: 'post',
    path: '/library/:problem',
    access: 'setter',
    name: 'importFromLibrary',
    audit: libraryAudits.import,
    summary: 'Import a problem of the library, unless the judge has it',
    status: 202,
    reply: z.object({ slug: text.describe('Its short name here, which has a number if the library’s was taken.') }),
    handle: async (call) => ({ slug: (await importNamed(call)).slug }),
  }),
];
