import { Refusal } from '../../../base/refusal.ts';
import { queryText } from '../paging.ts';
import type { Call } from '../route.ts';
import { digestOf } from './form-version.ts';
import { stampOf } from './stamp.ts';

/** Not a fault: the page shows what a form would do, with a button that sends it again. */
export class Unconfirmed extends Refusal {
  constructor(
    readonly button: string,
    readonly effects: string[],
    /** What the button sends back, to say what was agreed to. */
    readonly token: string,
  ) {
    super(200, 'unconfirmed', effects.join('\n'));
  }
}

/**
 * An agreement holds for the effects that were shown. If the form has not been edited since, it also holds when only
 * their numbers or listed examples differ. Those keep changing in a busy contest, where nothing could otherwise be
 * confirmed.
 */
function digestsOf(effects: string[], fields: Record<string, unknown>): string[] {
  const withoutNumbers = effects.map((effect) => effect.replace(/:\n.*/s, '').replace(/[1-9][\d,]*/g, '#'));
  const inOrder = Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1));
  return [digestOf(effects), digestOf([withoutNumbers, inOrder])];
}

/** Returns once the user has seen these effects and agreed, or at once if there are none. A script is not asked. */
export function confirmFirst(call: Call, button: string, effects: string[]): void {
  if (effects.length === 0 || !stampOf(call).once) return;
  const digests = digestsOf(effects, call.request.body ?? {});
  const agreed = queryText(call.request, 'confirmed').split('.');
  if (!digests.some((digest) => agreed.includes(digest))) throw new Unconfirmed(button, effects, digests.join('.'));
}
