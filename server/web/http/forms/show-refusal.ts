import { say } from '../../../../common/words/say.ts';
import { languageOf } from '../languages.ts';
import type { AnyCall } from '../route.ts';
import { fill } from '../templates.ts';
import { Unconfirmed } from './confirm.ts';
import type { Field, RefusedForm } from './refill.ts';
import { fieldsOf, refill } from './refill.ts';
import { confirmation } from './show-confirmation.ts';
import { stampForms } from './stamp.ts';

/** Where the layout leaves room for it. */
const PLACE = '<!--refusal-->';
const LONGEST_FORGETTABLE = 40;

/** What the page's own fields cannot say of a refused form goes at its top. */
export function withRefusal(page: string, call: AnyCall, refused: RefusedForm): string {
  const language = languageOf(call.request);
  const { html, form, showsError } = refill(page, refused, language);
  const [{ refusal }, fields] = [refused, fieldsOf(refused)];
  const isWorthKeeping = ({ name, value }: Field): boolean =>
    value.length > LONGEST_FORGETTABLE || ['paste', 'text'].includes(name);
  const note =
    refusal instanceof Unconfirmed
      ? confirmation(refusal, refused, form)
      : fill(
          'partials/refusal',
          {
            message: showsError ? say('That did not work. See the message beside the field.') : refusal.words,
            isMomentary: refusal.status === 429,
            typed: form ? [] : fields.filter((field) => isWorthKeeping(field) && !/password|current/.test(field.name)),
          },
          { language },
        );
  return html.replace(PLACE, () => stampForms(note, call));
}
