// A refused form comes back on its own page, filled in. What its fields cannot say goes in a note at the top.

import ejs from 'ejs';
import type { Language } from '../../../../common/words/language.ts';
import { say } from '../../../../common/words/say.ts';
import { fill } from '../templates.ts';
import { Unconfirmed } from './confirm.ts';
import { VERSION_FIELD } from './form-version.ts';
import type { DrawnForm, PageForms, Refill } from './page-forms.ts';
import { type Field, fieldsOf, type RefusedForm } from './refused-form.ts';

/** A typed text of up to this length is not worth offering back, where the page has lost its form. */
const MAX_FORGETTABLE_LENGTH = 40;

/** Picks the refused form: of those with its address, the first that has the most of the fields that were sent. */
export function refillFor(drawn: DrawnForm[], { path, values, files, refusal }: RefusedForm): Refill | null {
  const sent = [...Object.keys(values), ...files.map(({ field }) => field)];
  const fit = ({ controls }: DrawnForm): number => sent.filter((name) => controls.has(name)).length;
  const [form] = drawn.filter((one) => one.path === path).sort((a, b) => fit(b) - fit(a));
  if (!form) return null;
  const withErrors = Object.keys(refusal.fields).flatMap((name) => form.controls.get(name)?.enclosingFolds ?? []);
  return { formNumber: drawn.indexOf(form), foldsToOpen: [...form.enclosingFolds, ...withErrors] };
}

/** The attributes that make a button outside a form send it as one of its own buttons does. */
function sendingLike({ id }: DrawnForm, button: Field | null | undefined): string {
  const own = button ? ` name="${ejs.escapeXML(button.name)}" value="${ejs.escapeXML(button.value)}"` : '';
  return `form="${ejs.escapeXML(id ?? '')}"${own}`;
}

/** The confirm button sends the page's own form, with any later edit, or a hidden copy if that form is gone. */
function confirmation(
  { button, effects, token }: Unconfirmed,
  refused: RefusedForm,
  form: DrawnForm | undefined,
  around: { language: Language; forms: PageForms },
): string {
  const { page, path, version, values } = refused;
  const pressed = form?.buttons.find((one) => one && values[one.name] === one.value);
  const buttons = form && {
    first: sendingLike(form, form.buttons[0]),
    agreeing: `${sendingLike(form, pressed)} formaction="${ejs.escapeXML(`${form.action}&confirmed=${token}`)}"`,
  };
  const versionFields = version ? [{ name: VERSION_FIELD, value: JSON.stringify(version) }] : [];
  const standIn = { action: `${path}?confirmed=${token}`, fields: [...fieldsOf(refused), ...versionFields] };
  return fill('partials/confirm', { button, effects, page, buttons, standIn }, around);
}

const isWorthKeeping = ({ name, value }: Field): boolean =>
  (value.length > MAX_FORGETTABLE_LENGTH || ['paste', 'text'].includes(name)) && !/password|current/.test(name);

/** `form` is the refused one as it has just been drawn. The page may have moved on, and have it no longer. */
export function refusalNote(
  refused: RefusedForm,
  form: DrawnForm | undefined,
  around: { language: Language; forms: PageForms },
): string {
  const { refusal } = refused;
  if (refusal instanceof Unconfirmed) return confirmation(refusal, refused, form, around);
  const faulty = Object.keys(refusal.fields);
  const showsErrors = faulty.length > 0 && faulty.every((name) => form?.controls.has(name));
  const note = {
    message: showsErrors ? say('That did not work. See the message beside the field.') : refusal.words,
    isMomentary: refusal.status === 429,
    typed: form ? [] : fieldsOf(refused).filter(isWorthKeeping),
  };
  return fill('partials/refusal', note, around);
}
