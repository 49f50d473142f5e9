// What is typed and not yet saved outlasts the sending of another form, and a sign-in that has ended.

import { unfold } from './folds.ts';
import { offerToCopy } from './unsent-text.ts';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface TypedForm {
  key: string;
  /** The form was being sent, and so needs keeping only if that failed. */
  wasSent: boolean;
  seen: string | undefined;
  /** Each control's key, what the page had put there, and what was typed. */
  controls: [string, string, string][];
  /** The keys of the text boxes that were written in. */
  texts: string[];
}

interface Kept {
  account: string | undefined;
  path: string;
  wasTurnedAway?: boolean;
  forms: TypedForm[];
}

const STORED_AS = 'typed';

/** Forms that this page no longer has. They are kept again when it is opened afresh, as they may be back then. */
const goneForms: TypedForm[] = [];

export const isControl = (element: Element): element is Control => element.matches('input, textarea, select');

const isBox = (control: Control): control is HTMLInputElement => control.type === 'checkbox';
const controlsOf = (form: HTMLFormElement): Control[] => [...form.elements].filter(isControl);
const typedIn = (control: Control): string => (isBox(control) ? String(control.checked) : control.value);
const keyOf = (control: Control): string => (isBox(control) ? `${control.name} ${control.value}` : control.name);
const seenIn = (form: HTMLFormElement): HTMLInputElement | null => form.querySelector('[name=_seen]');
const keyOfForm = (form: HTMLFormElement): string =>
  `${form.getAttribute('action')?.split('?')[0]} ${form.getAttribute('id')}`;
const postedForms = (): HTMLFormElement[] => [...document.querySelectorAll<HTMLFormElement>('form[method=post]')];

function shownIn(control: Control): string {
  if (!(control instanceof HTMLSelectElement))
    return isBox(control) ? String(control.defaultChecked) : control.defaultValue;
  return ([...control.options].find(({ defaultSelected }) => defaultSelected) ?? control.options[0])?.value ?? '';
}

const isChanged = (control: Control): boolean => typedIn(control) !== shownIn(control);

export const isTypedIn = (form: HTMLFormElement): boolean =>
  form.hasAttribute('data-typed') || controlsOf(form).some(isChanged);

const isKeepable = ({ type }: Control): boolean => !['password', 'file', 'hidden'].includes(type);

function store(kept: Kept): void {
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify(kept));
  } catch {
    // Storage is full or turned off, which must not stop a form from being sent.
  }
}

/** Call it just before the page is left for itself, or for a form's reply. */
export function keepTyped(sent?: HTMLFormElement): void {
  const { account } = document.body.dataset;
  if (!account) return;
  const forms = postedForms()
    .filter(isTypedIn)
    .map((form): TypedForm => {
      // In a form that was refused, the page itself shows what was typed.
      const isRefilled = form.hasAttribute('data-typed');
      const typed = controlsOf(form).filter((control) => isKeepable(control) && (isRefilled || isChanged(control)));
      return {
        key: keyOfForm(form),
        wasSent: form === sent,
        seen: seenIn(form)?.value,
        controls: typed.map((control) => [keyOf(control), shownIn(control), typedIn(control)]),
        texts: typed.filter((control) => control.type === 'textarea' && control.value.trim()).map(keyOf),
      };
    });
  store({ account, path: location.pathname, forms: sent ? forms : [...forms, ...goneForms] });
}

function restore(form: HTMLFormElement, { seen, controls }: TypedForm): void {
  const byKey = new Map(
    controlsOf(form)
      .filter(isKeepable)
      .map((control) => [keyOf(control), control]),
  );
  for (const [key, shown, typed] of controls) {
    const control = byKey.get(key);
    if (!control || typedIn(control) === typed) continue;
    // Somebody has changed this very field meanwhile, which the server is to notice.
    if (shownIn(control) !== shown && seen) seenIn(form)?.setAttribute('value', seen);
    if (isBox(control)) control.checked = typed === 'true';
    else control.value = typed;
    Object.assign(control, { title: document.body.dataset.unsaved ?? '' }).classList.add('unsaved');
    unfold(control);
  }
}

function offerTexts(gone: TypedForm): void {
  goneForms.push(gone);
  for (const [key, , typed] of gone.controls) if (gone.texts.includes(key)) offerToCopy(typed);
}

function restoreKept(): void {
  const kept: Kept | null = JSON.parse(sessionStorage.getItem(STORED_AS) ?? 'null');
  const { account, view } = document.body.dataset;
  if (kept && view === 'public/sign-in') store({ ...kept, wasTurnedAway: true });
  else sessionStorage.removeItem(STORED_AS);
  if (!kept || kept.account !== account || kept.path !== location.pathname) return;
  // Coming straight back means that the form met no reply.
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const hasFailed = kept.wasTurnedAway || arrival?.type === 'back_forward';
  const forms = new Map(postedForms().map((form) => [keyOfForm(form), form]));
  for (const typed of kept.forms) {
    if (typed.wasSent && !hasFailed) continue;
    const form = forms.get(typed.key);
    if (form) restore(form, typed);
    else offerTexts(typed);
  }
}

export function carryTyped(): void {
  addEventListener(
    'submit',
    ({ target, defaultPrevented }) => defaultPrevented || keepTyped(target as HTMLFormElement),
  );
  try {
    restoreKept();
  } catch {
    // Storage is turned off.
  }
}
