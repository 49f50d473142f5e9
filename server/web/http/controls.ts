import type { Call } from './route.ts';

/** One of a form's fields, as a template asks for it. */
export interface Control {
  name: string;
  label: string;
  type?: string;
  id?: string;
  value?: unknown;
  hint?: string;
  /** Each choice's value and label. */
  options?: string[][];
  /** The template's own markup. Everything else may hold users' text. */
  attributes?: string;
  /** How the form's address ends, which tells forms on one page apart. */
  from?: string;
}

export type SentPage = Pick<Call, 'refused'> & { path: string };

interface ShownControl extends Control {
  error: string | undefined;
  describedBy: string;
  /** The names of files that were chosen here, which a browser forgets when a form is shown again. */
  lostFiles: string[];
}

/** Only the form that was refused keeps what was typed. */
export function shownControl(control: Control, page?: SentPage): ShownControl {
  const { name, id = name, type = 'text', hint, from } = control;
  const sent = page && (!from || page.path.endsWith(from)) ? page.refused : null;
  const [error, typed] = [sent?.errors[name], sent?.values[name]];
  const kept = type === 'checkbox' && sent ? Boolean(typed) : (typed ?? control.value ?? '');
  return {
    id,
    ...control,
    type,
    value: type === 'password' ? '' : kept,
    error,
    describedBy: [hint && `${id}-hint`, error && `${name}-error`].filter(Boolean).join(' '),
    lostFiles: sent && !error ? sent.files.filter(({ field }) => field === name).map((file) => file.name) : [],
  };
}
