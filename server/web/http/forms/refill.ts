import type { Language } from '../../../../common/words/language.ts';
import { inLanguage, own, say } from '../../../../common/words/say.ts';
import type { Refusal } from '../../../base/refusal.ts';
import { attribute, CONTROL, escaped, POSTED_FORM, showing, withAttributes } from './markup.ts';
import type { Seen } from './seen.ts';
import { wasLeftAlone } from './seen.ts';

/** A form that is to be shown again. */
export interface RefusedForm {
  /** Where it was sent to, and the address of the page that it lies on. */
  path: string;
  page: string;
  values: Record<string, string | string[]>;
  /** A browser forgets chosen files when a form is shown again. */
  files: { field: string; name: string }[];
  seen: Seen | null;
  refusal: Refusal;
}

export interface Field {
  name: string;
  value: string;
}

export const fieldsOf = ({ values }: RefusedForm): Field[] =>
  Object.entries(values).flatMap(([name, sent]) => [sent].flat().map((value) => ({ name, value })));

interface Refilled {
  html: string;
  /** The form's markup. The page may have moved on, and have the form no longer. */
  form: string | null;
  showsError: boolean;
}

const LABELLED_CONTROL = new RegExp(`(${CONTROL.source})(\\s*<label [^>]*>[^<]*</label>)?`, 'gs');

const FOLD_WITH_FAULT = /<details(?![^>]* open)(?=(?:(?!<\/details).)*aria-invalid="true")/gs;

const nameOf = (control: string): string => attribute(control, 'name') ?? '';

/** Of forms with one address, the first that has the most of the fields that were sent. */
function formThatSent(html: string, { path, values, files }: RefusedForm): RegExpExecArray | undefined {
  const sent = new Set([...Object.keys(values), ...files.map(({ field }) => field)].map(escaped));
  const fit = ([form]: RegExpExecArray): number =>
    form.match(CONTROL)?.filter((one) => sent.has(nameOf(one))).length ?? 0;
  const forms = [...html.matchAll(POSTED_FORM)].filter(
    ([form]) => attribute(form, 'action')?.split('?')[0] === escaped(path),
  );
  return forms.sort((a, b) => fit(b) - fit(a))[0];
}

function withError(control: string, label: string, id: string, error: string): string {
  const described = `aria-describedby="${[attribute(control, 'aria-describedby') ?? [], id].flat().join(' ')}"`;
  const marked = withAttributes(
    control.replace(/ aria-describedby="[^"]*"/, ''),
    `${described} aria-invalid="true" autofocus`,
  );
  return `${marked}${label}<p class="error" id="${id}">${escaped(error)}</p>`;
}

/** Puts what was typed back into the form that was refused, with each fault beside its field. */
export function refill(html: string, refused: RefusedForm, language: Language): Refilled {
  const form = formThatSent(html, refused);
  if (!form) return { html, form: null, showsError: false };
  const byName = <Value>(values: Record<string, Value>): Map<string, Value> =>
    new Map(Object.entries(values).map(([name, value]) => [escaped(name), value]));
  const [typed, errors] = [byName(refused.values), byName(refused.refusal.fields)];
  const faults = errors.size;
  const filled = form[0].replace(LABELLED_CONTROL, (_whole, control: string, label: string = '') => {
    const name = nameOf(control);
    const values = [typed.get(name) ?? []].flat().map(escaped);
    const isTyped = typed.has(name) || attribute(control, 'type') === 'checkbox';
    // What was left alone may have changed meanwhile, and is shown as it is now.
    const shown = isTyped && !wasLeftAlone(refused.seen, name, values) ? showing(control, values) : control;
    const error = errors.get(name);
    if (error && errors.delete(name)) return withError(shown, label, `${name}-error`, inLanguage(language, error));
    const lost = refused.files.filter(({ field }) => escaped(field) === name && attribute(control, 'type') === 'file');
    if (lost.length === 0) return shown + label;
    const again =
      lost.length > 1
        ? say('Choose the files again: nothing was saved.')
        : say('Choose {file} again: nothing was saved.', { file: own(lost[0]?.name ?? '') });
    return `${shown}${label}<p class="error" id="${name}-lost">${escaped(inLanguage(language, again))}</p>`;
  });
  const before = html.slice(0, form.index).replace(/<details(?=[^>]*>(?:(?!<\/?details).)*$)/s, '<details open');
  const after = html.slice(form.index + form[0].length);
  return {
    html: before + withAttributes(filled.replace(FOLD_WITH_FAULT, '<details open'), 'data-typed') + after,
    form: filled,
    showsError: faults > 0 && errors.size === 0,
  };
}
