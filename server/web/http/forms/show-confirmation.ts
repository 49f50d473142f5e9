// A confirmation's button sends the page's own form, and so whatever the user has typed there since.

import { fill } from '../templates.ts';
import type { Unconfirmed } from './confirm.ts';
import { attribute, escaped } from './markup.ts';
import type { RefusedForm } from './refill.ts';
import { fieldsOf } from './refill.ts';
import { SEEN_FIELD } from './seen.ts';

const BUTTON = /<button\b[^>]*>/g;

/** The attributes, as markup, that make a button outside a form send it as this one inside it does. */
function sendingLike(button: string | undefined, form: string): string {
  const own = ['name', 'value'].flatMap((name) => {
    const value = attribute(button ?? '', name);
    return value === undefined ? [] : `${name}="${value}"`;
  });
  return [`form="${attribute(form, 'id')}"`, ...own].join(' ');
}

function buttonsFor(form: string, refused: RefusedForm, token: string): { first: string; agreeing: string } {
  const buttons = (form.match(BUTTON) ?? []).filter((button) => !attribute(button, 'form'));
  const sent = new Map(fieldsOf(refused).map(({ name, value }) => [escaped(name), escaped(value)]));
  const pressed = buttons.find((button) => {
    const name = attribute(button, 'name');
    return name !== undefined && sent.get(name) === attribute(button, 'value');
  });
  const action = `${attribute(form, 'action')}&amp;confirmed=${token}`;
  return { first: sendingLike(buttons[0], form), agreeing: `${sendingLike(pressed, form)} formaction="${action}"` };
}

/** `form` is the markup of the form that was sent. Where its page no longer has it, a hidden copy stands in. */
export function confirmation(
  { button, effects, token }: Unconfirmed,
  refused: RefusedForm,
  form: string | null,
): string {
  const { page, path, seen } = refused;
  const seenFields = seen ? [{ name: SEEN_FIELD, value: JSON.stringify(seen) }] : [];
  return fill('partials/confirm', {
    button,
    effects,
    page,
    buttons: form === null ? null : buttonsFor(form, refused, token),
    standIn: { action: `${path}?confirmed=${token}`, fields: [...fieldsOf(refused), ...seenFields] },
  });
}
