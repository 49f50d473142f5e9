// Deep linking: a teacher chooses in the LMS what a link leads to.

import type { App } from '../../base/app.ts';
import { signAsTool } from '../../base/lti/tool-keys.ts';
import { newToken } from '../accounts/tokens.ts';
import { type Contest, problemsOf } from '../contests/contests.ts';
import { maximaOf } from '../exports/gradebook.ts';
import { platformById, toolAddresses } from './platforms.ts';
import { DEEP_LINKING, type Launch, LTI } from './verify-launch.ts';

export interface Choice {
  /** The problem's short name. It is empty for the whole contest. */
  problem: string;
  title: string;
  /** Null where no mark is sent. */
  max: number | null;
}

export function choicesIn(app: App, contest: Contest): Choice[] {
  const { total, byProblem } = maximaOf(app, contest);
  return [
    { problem: '', title: contest.name, max: total || null },
    ...problemsOf(app, contest).map(({ slug, title }, index) => ({
      problem: slug,
      title,
      max: byProblem[index] || null,
    })),
  ];
}

/** Moodle saves an activity only with a whole maximum up to 100. It scales each mark to its column. */
export const columnMaximum = ({ isMoodle }: Launch, max: number): number =>
  isMoodle && !(Number.isInteger(max) && max <= 100) ? 100 : max;

/** The signed reply that the browser takes back to the LMS. */
export function replyWithChoice(
  app: App,
  origin: string,
  launch: Launch,
  contest: Contest,
  choice: Choice,
): Promise<string> {
  const { clientId, issuer } = platformById(app, launch.platformId);
  const { problem, title, max } = choice;
  const item = {
    type: 'ltiResourceLink',
    title,
    url: toolAddresses(origin).launch,
    custom: { contest: contest.slug, ...(problem && { problem }) },
    // Canvas then opens the link in a tab of its own.
    window: { targetName: '_blank' },
    ...(max && { lineItem: { label: title, scoreMaximum: columnMaximum(launch, max) } }),
  };
  return signAsTool(app, {
    iss: clientId,
    aud: issuer,
    nonce: newToken(),
    [`${LTI}/message_type`]: 'LtiDeepLinkingResponse',
    [`${LTI}/version`]: '1.3.0',
    [`${LTI}/deployment_id`]: launch.deploymentId,
    [`${DEEP_LINKING}/content_items`]: [item],
    [`${DEEP_LINKING}/data`]: launch.choosing?.data,
  });
}
