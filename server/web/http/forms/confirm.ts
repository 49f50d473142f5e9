import { Refusal } from '../../../base/refusal.ts';
import { queryText } from '../paging.ts';
import type { Call } from '../route.ts';
import { digestOf } from './seen.ts';
import { stampOf } from './stamp.ts';

/** No fault: the page shows what a form would do, with a button that sends it again. */
export class Unconfirmed extends Refusal {
  /** Stands for what was shown. A count may grow meanwhile, or nothing in a busy contest could ever be confirmed. */
  readonly digest = digestOf(this.message.replace(/[1-9][\d,]*/g, '#'));

  constructor(
    readonly button: string,
    readonly effects: string[],
  ) {
    super(200, 'unconfirmed', effects.join('\n'));
  }
}

/** Returns once the user has seen these effects and agreed, or at once if there are none. A script is not asked. */
export function confirmFirst(call: Call, button: string, effects: string[]): void {
  if (effects.length === 0 || !stampOf(call).once) return;
  const question = new Unconfirmed(button, effects);
  if (queryText(call.request, 'confirmed') !== question.digest) throw question;
}
