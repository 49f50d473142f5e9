import { z } from 'zod';
import { time } from '../../../common/format.ts';
import { parse, wholeNumber } from '../../base/fields.ts';
import { type ContestChanges, endingNow, extendedBy, startingNow } from '../../domain/contests/change-contest.ts';
import { effectsOfChange } from '../../domain/contests/change-effects.ts';
import { receiveContestPicture } from '../../domain/contests/picture.ts';
import { refuseOthersProblems } from '../../domain/contests/staff.ts';
import { isUnderWay } from '../../domain/contests/window.ts';
import { copyContest, copyFields } from '../../domain/formats/copy-contest.ts';
import { FORMATS } from '../../domain/formats/formats.ts';
import { plannedSettings } from '../../domain/formats/set-up-contest.ts';
import { correctedContests, dismissCorrections } from '../../domain/operations/corrected-results.ts';
import { planSettingsChange } from '../../domain/rejudging/rescoring.ts';
import { managing } from '../http/contest-frame.ts';
import { contestHeading } from '../http/contest-heading-view.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedContest } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { createAndAudit, deleteNamedContest } from './actions.ts';
import { contestAudits } from './audits.ts';
import { readContestForm } from './contest-form.ts';
import { contestFormView } from './contest-form-view.ts';
import { contestListView } from './contest-list-view.ts';
import { pageOfContests } from './pages.ts';
import { settingsView } from './settings-view.ts';

const CONTEST = '/admin/contests/:contest';

const FORMAT_CARDS = Object.entries(FORMATS).map(([name, { title, sentence }]) => ({
  href: `/admin/new-contest?format=${name}`,
  title,
  sentence,
}));

function showContests(call: Call): void {
  const view = contestListView(call.user, pageOfContests(call, true), correctedContests(call.app));
  render(call, 'admin/contests', { title: 'Contests', ...view });
}

function showNewContest(call: Call): void {
  const [name, format] = Object.entries(FORMATS).find(([name]) => name === queryText(call.request, 'format')) ?? [];
  // A refused form comes back as it was, with a format or without.
  if (!format && !call.refused) render(call, 'admin/formats', { title: 'New contest', formats: FORMAT_CARDS });
  else
    render(call, 'admin/new-contest', {
      title: format ? `New contest: ${format.title}` : 'New contest',
      scripts: ['contest-form'],
      sentence: format?.sentence ?? '',
      form: contestFormView(call, null, name ?? null),
    });
}

function showSettings(call: Call): void {
  const head = managing(call);
  const view = settingsView(call, head.managed);
  render(call, 'admin/contest', {
    title: head.managed.name,
    scripts: ['contest-form'],
    ...head,
    heading: contestHeading(call),
    view,
  });
}

/** Asks for confirmation first, unless the button says all that happens (`isPlain`) and no marks move. */
async function changeWithCare(call: Call, button: string, changes: ContestChanges, isPlain = false): Promise<void> {
  const contest = namedContest(call);
  refuseOthersProblems(call.app, call.user, contest, changes.problems?.map(({ slug }) => slug) ?? []);
  const effects = effectsOfChange(call.app, contest, plannedSettings(call.app, contest, changes));
  const { marks, apply } = await planSettingsChange(call.app, contest, changes);
  confirmFirst(call, button, isPlain && marks.length === 0 ? [] : [...effects, ...marks]);
  apply();
}

export const contestAdminPages: Route[] = [
  { method: 'get', path: '/admin/contests', access: 'any-staff', handle: showContests },
  { method: 'get', path: '/admin/new-contest', access: 'admin', handle: showNewContest },
  adminForm('/admin/new-contest', 'admin', contestAudits.create, (call) => {
    const { slug } = createAndAudit(call, readContestForm(call.app, call.request.body, null));
    return { to: `/admin/contests/${slug}`, notice: 'The contest is created.' };
  }),
  { method: 'get', path: CONTEST, access: 'organiser', handle: showSettings },
  adminForm(`${CONTEST}/settings`, 'organiser', contestAudits.change, async (call) => {
    await changeWithCare(call, 'Save the contest', readContestForm(call.app, call.request.body, namedContest(call)));
    return 'The contest is saved.';
  }),
  adminForm(`${CONTEST}/picture`, 'organiser', contestAudits.picture, async (call) => {
    await receiveContestPicture(call.app, namedContest(call), staffUpload(call));
    return namedContest(call).pictureHash ? 'The picture is on the contest’s page.' : 'The contest has no picture.';
  }),
  adminForm(`${CONTEST}/copy`, 'admin', contestAudits.copy, (call) => {
    const { slug } = copyContest(call.app, namedContest(call), parse(copyFields, call.request.body));
    return { to: `/admin/contests/${slug}`, notice: 'This is the copy. It has no contestants or staff yet.' };
  }),
  adminForm(`${CONTEST}/extend`, 'organiser', contestAudits.extend, async (call) => {
    const managed = namedContest(call);
    const { minutes } = parse(z.object({ minutes: wholeNumber(1, 1e6) }), call.request.body);
    await changeWithCare(
      call,
      'Move the end',
      extendedBy(call.app, managed, minutes),
      isUnderWay(managed, call.app.clock()),
    );
    return `It now ends on ${time(namedContest(call).endAt ?? 0, managed.timeZone)}, and contestants are told.`;
  }),
  adminForm(`${CONTEST}/start`, 'organiser', contestAudits.start, async (call) => {
    await changeWithCare(call, 'Start it now', startingNow(call.app, namedContest(call)));
    return 'The contest has started.';
  }),
  adminForm(`${CONTEST}/end`, 'organiser', contestAudits.end, async (call) => {
    await changeWithCare(call, 'End it now', endingNow(call.app, namedContest(call)));
    return 'The contest has ended, and contestants are told.';
  }),
  adminForm(`${CONTEST}/corrections/dismiss`, 'organiser', contestAudits.dismissCorrections, (call) => {
    dismissCorrections(call.app, namedContest(call));
    return 'The notice is dismissed.';
  }),
  adminForm(`${CONTEST}/delete`, 'admin', contestAudits.delete, async (call) => {
    await deleteNamedContest(call);
    return { to: '/admin/contests', notice: 'The contest is deleted.' };
  }),
];
