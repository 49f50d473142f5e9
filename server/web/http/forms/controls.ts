// What one control of a form shows: what its template gives it or, in a refused form, what was typed.

import { own, say, type Text } from '../../../../common/words/say.ts';
import { wasLeftAlone } from './form-version.ts';
import type { RefusedForm } from './refused-form.ts';

/** An input, a text area or a list, as a template asks for it. */
export interface Control {
  name: string;
  /** An input's type, or `textarea`. By default `text`, or a list where there are options. */
  type?: string;
  id?: string | undefined;
  /** For a checkbox, whether it is ticked. */
  value?: unknown;
  /** What a checkbox sends, where several share a name. */
  choice?: string;
  /** Each choice's value and label. */
  options?: (Text | number)[][];
  /** For a control that has no label beside it. */
  ariaLabel?: Text;
  placeholder?: Text;
  /** The template's own markup. Everything else may hold users' text. */
  attributes?: string;
}

/** A control with its label and hint. */
export interface LabelledControl extends Control {
  label: Text;
  hint?: Text;
}

export interface ControlState {
  value: unknown;
  /** What is wrong with what was typed. */
  error: Text | null;
  /** Asks for a file again. */
  lostFile: Text | null;
  /** The words on a file field's button. */
  fileButton: Text | null;
}

const isEverFilled = ({ type = 'text' }: Control): boolean => !['password', 'file'].includes(type);

/** What a browser would send for a control that is left alone. Empty if it would send nothing. */
export function shownValue(control: Control): string {
  const { type, value, choice = 'on', options } = control;
  if (type === 'checkbox') return value ? choice : '';
  if (options) return `${(options.find(([option]) => option === value) ?? options[0])?.[0] ?? ''}`;
  return isEverFilled(control) ? `${value ?? ''}` : '';
}

function typedValue(control: Control, { values, version }: RefusedForm): unknown {
  const { name, type, value, choice = 'on', options } = control;
  const wasSent = Object.hasOwn(values, name);
  const typed = wasSent ? [values[name] ?? []].flat() : [];
  // What was left alone may have changed meanwhile, and is shown as it is now.
  if (!isEverFilled(control) || wasLeftAlone(version, name, typed)) return value;
  if (type === 'checkbox') return typed.includes(choice);
  if (!wasSent) return value;
  return options ? options.find(([option]) => `${option}` === typed[0])?.[0] : typed[0];
}

function lostFileNote({ name, type }: Control, { files }: RefusedForm): Text | null {
  const [lost, ...others] = type === 'file' ? files.filter(({ field }) => field === name) : [];
  if (!lost) return null;
  return others.length > 0
    ? say('Choose the files again: nothing was saved.')
    : say('Choose {file} again: nothing was saved.', { file: own(lost.name) });
}

function fileButtonOf({ type, attributes = '' }: Control): Text | null {
  if (type !== 'file') return null;
  if (attributes.includes('webkitdirectory')) return say('Choose a folder');
  return attributes.includes('multiple') ? say('Choose files') : say('Choose a file');
}

export const freshState = (control: Control): ControlState => ({
  value: control.value,
  error: null,
  lostFile: null,
  fileButton: fileButtonOf(control),
});

/** Where controls share a name, only the first shows its error. */
export function refusedState(control: Control, refused: RefusedForm, isFirstOfName: boolean): ControlState {
  const { fields } = refused.refusal;
  const error = (isFirstOfName && Object.hasOwn(fields, control.name) && fields[control.name]) || null;
  const lostFile = error ? null : lostFileNote(control, refused);
  return { ...freshState(control), value: typedValue(control, refused), error, lostFile };
}
