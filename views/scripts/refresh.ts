import morphdom from 'morphdom';
import { isAnothers, openAfresh } from './account.ts';

const POLL_MS = 1000;
const RETRY_MS = 3000;

let running = false;
let wanted = false;
let timer: number | undefined;

/** What the user has typed, chosen or opened survives a refresh. */
function mayUpdate(from: HTMLElement, to: HTMLElement): boolean {
  if (from instanceof HTMLDetailsElement) to.toggleAttribute('open', from.open);
  if (from instanceof HTMLSelectElement) return from.options.length !== (to as HTMLSelectElement).options.length;
  return !from.matches('[data-keep], input, textarea') && !from.isEqualNode(to);
}

async function fetchAndPatch(): Promise<void> {
  const response = await fetch(location.href, { headers: { 'X-Refresh': '1' }, signal: AbortSignal.timeout(15_000) });
  if (response.status >= 500) throw new Error(response.statusText);
  // Signed out, or the page is no longer open to this user: show what the server has to say.
  if (!response.ok || response.redirected) return location.reload();
  const fetched = new DOMParser().parseFromString(await response.text(), 'text/html');
  if (isAnothers(fetched.body.dataset.account)) return openAfresh();
  const fresh = fetched.getElementById('page');
  const page = document.getElementById('page');
  if (page && fresh) morphdom(page, fresh, { onBeforeElUpdated: mayUpdate });
  document.dispatchEvent(new Event('refreshed'));
}

/** Brings the page up to date in place. Calls made meanwhile are served by one more fetch. */
export async function refresh(): Promise<void> {
  // A refused form is the reply to a POST, and cannot be fetched again.
  if ('refused' in document.body.dataset) return;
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
