import { Refusal } from '../../../base/refusal.ts';
import { queryText } from '../paging.ts';
import type { Call } from '../route.ts';
import { stampOf } from './stamp.ts';

/** No fault: the page shows what a form would do, with a button that sends it again. */
export class Unconfirmed extends Refusal {
  constructor(
    readonly button: string,
    readonly effects: string[],
  ) {
    super(200, 'unconfirmed', effects.join('\n'));
  }
}

/** Returns once the user has seen these effects and agreed, or at once if there are none. A script is not asked. */
export function confirmFirst(call: Call, button: string, effects: string[]): void {
  if (effects.length > 0 && stampOf(call).once && !queryText(call.request, 'confirmed'))
    throw new Unconfirmed(button, effects);
}
