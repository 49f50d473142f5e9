import morphdom from 'morphdom';
import { isAnothers, openAfresh, waitsForSignIn } from './account.ts';
import { timeoutSignal } from './timeout-signal.ts';
import { isControl, isTypedIn } from './typed.ts';
import { holdPlacesOfUnsentText, isStandIn } from './unsent-text.ts';

const POLL_MS = 1000;
const RETRY_MS = 3000;

let running = false;
let wanted = false;
let isLeaving = false;
let timer: number | undefined;

// A second click must send the very same form.
addEventListener('submit', ({ defaultPrevented }) => {
  isLeaving = !defaultPrevented;
  if (isLeaving) setTimeout(() => (isLeaving = false), RETRY_MS);
});

/** What the user has typed, chosen or opened survives a refresh. */
function mayUpdate(from: HTMLElement, to: HTMLElement): boolean {
  if (isStandIn(to)) return false;
  if (from instanceof HTMLDetailsElement) to.toggleAttribute('open', from.open);
  if (from instanceof HTMLFormElement) to.toggleAttribute('data-typed', from.hasAttribute('data-typed'));
  if (!isControl(from)) return !from.matches('[data-keep]') && !from.isEqualNode(to);
  if (!from.form || !isTypedIn(from.form)) return true;
  if (!(from instanceof HTMLSelectElement && to instanceof HTMLSelectElement) || from.length === to.length)
    return false;
  for (const option of to.options) option.defaultSelected = option.value === from.value;
  return true;
}

/** The reason why a form was refused stays, as what was typed in it does. */
const mayDiscard = (node: Node): boolean => !(node instanceof Element && node.matches('[data-typed] .error'));

/** A page's template and the names of its scripts, which no patch can change. */
const kindOf = ({ body, head }: Document): string =>
  [body.dataset.view, ...[...head.querySelectorAll('script')].map(({ src }) => src.split('/').at(-1))].join();

async function fetchAndPatch(): Promise<void> {
  const response = await fetch(location.href, { headers: { 'X-Refresh': '1' }, signal: timeoutSignal() });
  if (response.status >= 500) throw new Error(response.statusText);
  const fetched = new DOMParser().parseFromString(await response.text(), 'text/html');
  if (isLeaving) throw new Error('A form is being sent.');
  const { account } = fetched.body.dataset;
  if (waitsForSignIn(account)) throw new Error('The sign-in has ended.');
  // Signed out, or the page has just opened or closed to this user, or has gained or lost the editor.
  if (isAnothers(account) || kindOf(fetched) !== kindOf(document)) return openAfresh();
  const fresh = fetched.getElementById('page');
  const page = document.getElementById('page');
  // A note such as "Your clock is running" speaks of the moment at which it was shown.
  if (page?.dataset.changesAt !== fresh?.dataset.changesAt)
    for (const note of document.querySelectorAll('[data-momentary]')) note.remove();
  holdPlacesOfUnsentText(fetched);
  if (page && fresh) morphdom(page, fresh, { onBeforeElUpdated: mayUpdate, onBeforeNodeDiscarded: mayDiscard });
  document.title = fetched.title;
  document.dispatchEvent(new Event('refreshed'));
}

/** Brings the page up to date in place. Calls made meanwhile are served by one more fetch. */
export async function refresh(): Promise<void> {
  wanted = true;
  if (running) return;
  running = true;
  try {
    while (wanted) {
      wanted = false;
      await fetchAndPatch();
    }
    pollWhileBusy();
  } catch {
    refreshIn(RETRY_MS);
  } finally {
    running = false;
  }
}

export function refreshIn(ms: number): void {
  clearTimeout(timer);
  timer = window.setTimeout(refresh, ms);
}

export function pollWhileBusy(): void {
  if (document.querySelector('#page[data-busy]') && !document.hidden) refreshIn(POLL_MS);
}
