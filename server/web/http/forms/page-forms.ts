import ejs from 'ejs';
import type { Text } from '../../../../common/words/say.ts';
import { type Snapshot, watchSubject } from '../audits.ts';
import { worded } from '../languages.ts';
import { rerouted } from '../page-table.ts';
import type { AnyCall } from '../route.ts';
import { type Control, type ControlState, freshState, refusedState, shownValue } from './controls.ts';
import { digestOf, formVersionOf, VERSION_FIELD } from './form-version.ts';
import type { Field } from './refused-form.ts';
import { pageAddressOf, stampedAction } from './stamp.ts';

interface Tag {
  id?: string;
  class?: string;
}

interface FormTag extends Tag {
  /** By default, the page's own address. */
  action?: string;
  multipart?: boolean;
  /** What its button says while it is being sent, where that takes a while. */
  slow?: Text;
  /** The template's own markup. */
  attributes?: string;
  /** For a form that replaces another, and carries that form's version. */
  hasOwnVersion?: boolean;
}

/** A form as it was drawn. Folds are known by their number on the page. */
export interface DrawnForm {
  id: string | undefined;
  path: string;
  action: string;
  enclosingFolds: number[];
  controls: Map<string, { shown: string[]; enclosingFolds: number[] }>;
  /** What each button sends, if `button` has drawn it. */
  buttons: (Field | null)[];
}

/** For the second drawing of a page, once the first has shown which of its forms was refused. */
export interface Refill {
  formNumber: number;
  foldsToOpen: number[];
}

const attributesOf = (values: Record<string, string | false | undefined>): string =>
  Object.entries(values)
    .map(([name, value]) => (typeof value === 'string' ? ` ${name}="${ejs.escapeXML(value)}"` : ''))
    .join('');

/** Draws the posted forms of one page, which templates know as `forms`. Each method gives markup. */
export class PageForms {
  readonly drawn: DrawnForm[] = [];
  private current: { form: DrawnForm; subject: Snapshot | null; isRefused: boolean } | null = null;
  private readonly openFolds: number[] = [];
  private foldCount = 0;

  constructor(
    private readonly call: AnyCall,
    private readonly refill: Refill | null = null,
  ) {}

  open(tag: FormTag = {}): string {
    const { call } = this;
    if (this.current) throw new Error(`The form for ${this.current.form.path} is not closed.`);
    const address = tag.action ?? pageAddressOf(call);
    const [path = ''] = address.split('?');
    const found = call.pages.find('post', path);
    const audited = !call.viewAs && found?.route.audit;
    // A confirmation's button finds its form by an id, which must be the same after the page has refreshed itself.
    const id =
      tag.id ??
      (audited ? `form-${digestOf([path, this.drawn.filter((one) => one.path === path).length])}` : undefined);
    const action = stampedAction(call, address, found?.route);
    const subject =
      found && audited && !tag.hasOwnVersion ? watchSubject(audited, rerouted(call, found, path))?.() : null;
    const isRefused = this.drawn.length === this.refill?.formNumber;
    const form = { id, path, action, enclosingFolds: [...this.openFolds], controls: new Map(), buttons: [] };
    this.drawn.push(form);
    this.current = { form, subject: subject ?? null, isRefused };
    const attributes = attributesOf({
      id,
      class: tag.class,
      method: 'post',
      action,
      enctype: tag.multipart === true && 'multipart/form-data',
      'data-slow': tag.slow !== undefined && worded(call.request, tag.slow),
      // After Back, a browser would put old values into the new page, as if they had just been typed.
      autocomplete: 'off',
    });
    return `<form${attributes}${tag.attributes ? ` ${tag.attributes}` : ''}${isRefused ? ' data-typed' : ''}>`;
  }

  close(): string {
    if (!this.current) throw new Error('No form is open.');
    const { form, subject } = this.current;
    this.current = null;
    if (!subject) return '</form>';
    const version = formVersionOf(subject, new Map([...form.controls].map(([name, { shown }]) => [name, shown])));
    return `<input${attributesOf({ type: 'hidden', name: VERSION_FIELD, value: JSON.stringify(version) })}></form>`;
  }

  /** The attributes of a button that sends a value. In a form that has one, a plain button calls this too. */
  button(name?: string, value: string | number = ''): string {
    this.current?.form.buttons.push(name ? { name, value: `${value}` } : null);
    return name ? attributesOf({ name, value: `${value}` }).trim() : '';
  }

  /** A `<details>` that holds a form or some of its controls, and so opens by itself to show a refusal. */
  openFold(tag: Tag & { isOpen?: boolean; group?: string; attributes?: string } = {}): string {
    const fold = this.foldCount++;
    this.openFolds.push(fold);
    const toOpen = this.refill?.foldsToOpen ?? [];
    // A browser keeps only one fold of a group open, and that must be the one with the refused form.
    const givesWay = tag.group !== undefined && toOpen.length > 0;
    const isOpen = (tag.isOpen && !givesWay) || toOpen.includes(fold);
    const own = tag.attributes ? ` ${tag.attributes}` : '';
    return `<details${attributesOf({ class: tag.class, id: tag.id, name: tag.group })}${own}${isOpen ? ' open' : ''}>`;
  }

  closeFold(): string {
    this.openFolds.pop();
    return '</details>';
  }

  /** For the `field` and `control` helpers. A control outside any posted form is drawn as it is given. */
  stateOf(control: Control): ControlState {
    if (!this.current) return freshState(control);
    const { form, isRefused } = this.current;
    const known = form.controls.get(control.name);
    const drawn = known ?? { shown: [], enclosingFolds: [...this.openFolds] };
    drawn.shown.push(shownValue(control));
    form.controls.set(control.name, drawn);
    return isRefused && this.call.refused ? refusedState(control, this.call.refused, !known) : freshState(control);
  }
}
