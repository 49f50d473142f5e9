import { say } from '../../../../common/words/say.ts';
import { languageOf } from '../languages.ts';
import type { AnyCall } from '../route.ts';
import { fill } from '../templates.ts';
import { Unconfirmed } from './confirm.ts';
import type { RefusedForm } from './refill.ts';
import { refill } from './refill.ts';
import { SEEN_FIELD } from './seen.ts';
import { stampForms } from './stamp.ts';

/** Where the layout leaves room for it. */
const PLACE = '<!--refusal-->';
const LONGEST_FORGETTABLE = 40;

/** What the page's own fields cannot say of a refused form goes at its top. */
export function withRefusal(page: string, call: AnyCall, refused: RefusedForm): string {
  const language = languageOf(call.request);
  const { html, hasForm, showsError } = refill(page, refused, language);
  const { path, values, seen, refusal } = refused;
  const fields = Object.entries(values).flatMap(([name, sent]) => [sent].flat().map((value) => ({ name, value })));
  const isWorthKeeping = ({ name, value }: (typeof fields)[number]): boolean =>
    value.length > LONGEST_FORGETTABLE || ['paste', 'text'].includes(name);
  const note =
    refusal instanceof Unconfirmed
      ? fill('partials/confirm', {
          action: `${path}?confirmed=${refusal.digest}`,
          page: refused.page,
          fields: seen ? [...fields, { name: SEEN_FIELD, value: JSON.stringify(seen) }] : fields,
          button: refusal.button,
          effects: refusal.effects,
        })
      : fill(
          'partials/refusal',
          {
            message: showsError ? say('That did not work. See the message beside the field.') : refusal.words,
            typed: hasForm
              ? []
              : fields.filter((field) => isWorthKeeping(field) && !/password|current/.test(field.name)),
          },
          { language },
        );
  return html.replace(PLACE, () => stampForms(note, call));
}
