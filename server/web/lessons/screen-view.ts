// The screen for the projector, which tells pupils how to join a lesson.

import { queryWith } from '../../../common/format.ts';
import { listensEverywhere, roomAddresses } from '../../base/addresses.ts';
import { type Contest, problemsOf } from '../../domain/contests/contests.ts';
import { countJoined } from '../../domain/contests/lessons.ts';
import { isClosedIn } from '../../domain/contests/reserved-problems.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { inputProgress } from '../../domain/inputs/progress.ts';
import { revisionById, secretTestCases } from '../../domain/problems/revisions.ts';
import { isPreparing } from '../../domain/problems/versions.ts';
import { batchesOpenTo } from '../../domain/rosters/batches.ts';
import { managing } from '../http/contest-frame.ts';
import { visitorsLanguage } from '../http/languages.ts';
import { queryText } from '../http/paging.ts';
import { type QrCode, qrCodeOf } from '../http/qr-code.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { addressToHandOut } from '../http/site-address.ts';

/** Why pupils' devices cannot open the address at which the teacher is. */
export type Unreachable = 'this-computer-only' | 'no-network' | 'opened-locally';

interface Link {
  href: string;
  label: string;
}

interface Reach {
  site: string;
  unreachable: Unreachable | null;
  /** This computer's addresses on its other networks. */
  alternatives: string[];
}

export interface ScreenView extends Page {
  name: string;
  /** The lesson's address for staff. */
  home: string;
  /** Null unless the code makes accounts. */
  joining: { address: string; code: string; qr: QrCode } | null;
  unreachable: Unreachable | null;
  alternatives: Link[];
  joined: number;
  takesNewPupils: boolean;
  isOver: boolean;
  /** Pupils can read these too, so they name no other contest and quote no program. */
  notes: string[];
  rosters: Link[];
  lessonPage: string;
}

export function reachOf(call: Call): Reach {
  const { settings } = call.app;
  const { site, isPrivate } = addressToHandOut(call);
  if (isPrivate) {
    const why = listensEverywhere(settings) ? 'no-network' : 'this-computer-only';
    return { site, unreachable: settings.behindProxy ? 'opened-locally' : why, alternatives: [] };
  }
  // Only the teacher can tell the pupils' network from another, such as a VPN.
  const url = new URL(site);
  const addresses = listensEverywhere(settings) && !settings.publicAddress ? roomAddresses() : [];
  const choices = addresses.includes(url.hostname) ? addresses : [];
  url.hostname = choices.find((one) => one === queryText(call.request, 'address')) ?? url.hostname;
  return { site: url.origin, unreachable: null, alternatives: choices.filter((one) => one !== url.hostname) };
}

function notesOn({ app }: Call, lesson: Contest): string[] {
  const notes = problemsOf(app, lesson).flatMap(({ id, title, revisionId, onHold }) => {
    if (isClosedIn(app, lesson, id) || onHold) return `${title} is closed or on hold for now. Its own page says why.`;
    if (secretTestCases(revisionById(app, revisionId)).length > 0) return [];
    return isPreparing(app, id) ? `${title} is being prepared.` : `${title} has no test case that is ready.`;
  });
  const pools = lesson.personalInputs ? inputProgress(app, lesson).problems.flatMap((problem) => problem.pools) : [];
  if (pools.some(({ stopped }) => stopped))
    notes.push('Some personal inputs cannot be made. See “Inputs and timers”, in the settings.');
  return notes;
}

function rosterLinks({ app, user }: Call, lesson: Contest, home: string): Link[] {
  return batchesOpenTo(app, user, lesson)
    .slice(-1)
    .flatMap(({ id, state, slips }) => {
      const href = `${home}/rosters/${id}`;
      if (state === 'done') return slips.length > 0 ? { href: `${href}/slips`, label: 'Print the slips' } : [];
      const label = { preview: 'Check the names', working: 'Making slips…', failed: 'The names were not added' }[state];
      return { href, label };
    });
}

export function screenView(call: Call): ScreenView {
  const { app, request } = call;
  const { managed: lesson, home } = managing(call);
  const { site, unreachable, alternatives } = reachOf(call);
  const { joinCode: code } = lesson;
  const address = `${site}/join`;
  const isOver = phaseOf(app, lesson) === 'over';
  return {
    title: `Join screen · ${lesson.name}`,
    language: visitorsLanguage(request),
    busy: true,
    name: lesson.name,
    home,
    joining: lesson.joinByName ? { address, code, qr: qrCodeOf(address + queryWith({}, { code })) } : null,
    unreachable,
    alternatives: alternatives.map((label) => ({ label, href: `${home}/lesson${queryWith({}, { address: label })}` })),
    joined: countJoined(app, lesson),
    takesNewPupils: lesson.entry !== 'roster' && !isOver,
    isOver,
    notes: notesOn(call, lesson),
    rosters: rosterLinks(call, lesson, home),
    lessonPage: `/contests/${lesson.slug}`,
  };
}
