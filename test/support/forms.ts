// A browser without scripts: it reads a page's forms, and sends them as they are or filled in.

import { multipart } from './client.ts';

const UNESCAPED = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&#34;': '"', '&#39;': "'" };
const unescaped = (text) => text?.replace(/&(amp|lt|gt|#34|#39);/g, (entity) => UNESCAPED[entity]);
const attribute = (tag, name) => unescaped(new RegExp(`^[^>]*? ${name}="([^"]*)"`).exec(tag)?.[1]);

function sentFor(control) {
  if (control.startsWith('<textarea')) return unescaped(/>\n?([^<]*)/.exec(control)[1]);
  if (control.startsWith('<select'))
    return unescaped((/value="([^"]*)" selected/.exec(control) ?? /<option value="([^"]*)"/.exec(control))?.[1]);
  if (attribute(control, 'type') === 'checkbox')
    return / checked/.test(control) ? (attribute(control, 'value') ?? 'on') : undefined;
  return attribute(control, 'type') === 'file' ? undefined : (attribute(control, 'value') ?? '');
}

/** Each is sent by `pressed`, a button's markup, or else by its own first button. */
export function formsIn(html, pressed) {
  return [...html.matchAll(/<form\b[^>]* method="post".*?<\/form>/gs)].map(([form]) => {
    const controls =
      form.match(/<input\b[^>]*>|<textarea\b.*?<\/textarea>|<select\b.*?<\/select>|<button\b[^>]*>/gs) ?? [];
    const isButton = (control) => control.startsWith('<button');
    const button = pressed ?? controls.find(isButton) ?? '';
    const sent = [...controls.filter((control) => !isButton(control)), button].filter((one) => attribute(one, 'name'));
    const fields = sent.map((control) => [attribute(control, 'name'), sentFor(control)]);
    const action = attribute(form, 'action');
    return {
      action,
      path: action.split('?')[0],
      id: attribute(form, 'id'),
      isMultipart: attribute(form, 'enctype') !== undefined,
      fields: Object.fromEntries(fields.filter(([, value]) => value !== undefined)),
    };
  });
}

export async function formOn(client, page, path) {
  const form = formsIn((await client.get(page)).text).find((one) => one.path === path);
  if (!form) throw new Error(`${page} has no form for ${path}.`);
  return form;
}

/** A null takes a field out, as unticking does. */
export function send(client, { action, fields, isMultipart }, typed = {}) {
  const all = Object.fromEntries(Object.entries({ ...fields, ...typed }).filter(([, value]) => value !== null));
  return client.post(action, isMultipart ? multipart(all) : all);
}

/** What the confirmation's button would send: the form that it names, as the page shows it. */
export function confirmationIn({ text }) {
  const [, button] = /<section[^>]* id="confirm".*?<p class="actions">\s*(<button[^>]*>)/s.exec(text) ?? [];
  if (!button) return undefined;
  const form = formsIn(text, button).find(({ id }) => id === attribute(button, 'form'));
  return { ...form, action: attribute(button, 'formaction') ?? form.action };
}

/** Sends it, and agrees if the judge asks. */
export async function sendAndConfirm(client, form, typed) {
  const reply = await send(client, form, typed);
  return confirmationIn(reply) ? send(client, confirmationIn(reply)) : reply;
}
