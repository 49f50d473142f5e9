// Opens a hint without loading the page again, so that an editor keeps its text, its cursor and its running program.

import { say } from '../../common/words/say.ts';
import { openAfresh } from './account.ts';
import { refresh } from './refresh.ts';
import { worded } from './words.ts';

/** The button moves or goes, so the focus goes to the hint, which a screen reader then reads. */
function focusOnceShown(id: string): void {
  const hint = document.getElementById(id);
  if (hint) hint.focus();
  else document.addEventListener('refreshed', () => focusOnceShown(id), { once: true });
}

async function openHint(form: HTMLFormElement): Promise<void> {
  const number = form.querySelector('button')?.value ?? '';
  const reply = await fetch(form.action, {
    method: 'POST',
    body: new URLSearchParams({ number }),
    headers: { Accept: 'application/json' },
    redirect: 'manual',
  }).catch(() => null);
  if (reply?.type === 'opaqueredirect') {
    focusOnceShown(`hint-${number}`);
    return refresh();
  }
  const refusal = (await reply?.json().catch(() => null))?.error;
  if (refusal?.code === 'not-signed-in') return openAfresh();
  const message = refusal?.message ?? worded(say('The judge did not answer. Try again.'));
  form.querySelector('[role=status]')?.replaceChildren(message);
}

export function openHintsInPlace(): void {
  document.addEventListener('submit', (event) => {
    const form = event.target as HTMLFormElement;
    if (!form.matches('#open-hint')) return;
    event.preventDefault();
    void openHint(form);
  });
}
