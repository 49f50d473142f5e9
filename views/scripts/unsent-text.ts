// A text that is being written stays on the page, though its form is gone from the page's fresh copy.

const standIns = new WeakSet<Element>();
let idsMade = 0;

/** Whether this element of the fresh copy only holds the place of one that is to stay as it is. */
export const isStandIn = (element: Element): boolean => standIns.has(element);

const counterpartIn = (fresh: Document, { id }: Element): Element | null => fresh.getElementById(id);

function nextCounterpartIn(fresh: Document, element: Element): Element | null {
  const next = element.nextElementSibling;
  return next && (counterpartIn(fresh, next) ?? nextCounterpartIn(fresh, next));
}

/** Goes outwards from `gone` to the largest part that the fresh copy lacks, and holds its place there. */
function holdPlace(fresh: Document, gone: Element): void {
  const around = gone.parentElement?.closest('[id]');
  if (!around) return;
  const home = counterpartIn(fresh, around);
  if (!home) {
    holdPlace(fresh, around);
    return;
  }
  gone.id ||= `unsent-${++idsMade}`;
  if (counterpartIn(fresh, gone)) return;
  const standIn = Object.assign(fresh.createElement(gone.localName), { id: gone.id });
  standIns.add(standIn);
  const next = nextCounterpartIn(fresh, gone);
  if (next) next.before(standIn);
  else home.append(standIn);
}

/** Call it before the page is patched. A part that was merely kept from removal would have the others moved around it. */
export function holdPlacesOfUnsentText(fresh: Document): void {
  for (const box of document.querySelectorAll<HTMLTextAreaElement>('#page textarea')) {
    const isGone = !counterpartIn(fresh, box.closest('[id]') ?? box);
    if (isGone && box.value !== box.defaultValue) holdPlace(fresh, box.form ?? box);
  }
}

/** For a page that has been opened afresh, and has no form for the text any more. */
export function offerToCopy(text: string): void {
  const box = Object.assign(document.createElement('textarea'), { readOnly: true, rows: 6, dir: 'auto' });
  box.defaultValue = text;
  const label = Object.assign(document.createElement('label'), { className: 'unsent' });
  label.append(document.body.dataset.unsent ?? '', box);
  document.getElementById('notices')?.append(label);
}
