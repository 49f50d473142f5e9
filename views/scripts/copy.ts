// A button with `data-copy` copies the `pre` of the `data-copyable` element around it.

import { say } from '../../common/words/say.ts';
import { worded } from './words.ts';

const SHOWN_MS = 2000;

/** A page on plain HTTP has no `navigator.clipboard`. If this fails too, the text stays selected, to be copied by hand. */
export function copy(source: Element): boolean {
  // A browser would drop the selection's last line end.
  const putText = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', source.textContent ?? '');
    event.preventDefault();
  };
  getSelection()?.selectAllChildren(source);
  document.addEventListener('copy', putText);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', putText);
  if (isCopied) getSelection()?.removeAllRanges();
  return isCopied;
}

export function enableCopying(): void {
  // The buttons stay hidden on a page without this script, such as one in an archive.
  document.documentElement.classList.add('can-copy');
  document.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest('[data-copy]');
    const source = button?.closest('[data-copyable]')?.querySelector('pre');
    if (!button || !source || !copy(source)) return;
    button.textContent = worded(say('Copied'));
    setTimeout(() => (button.textContent = worded(say('Copy'))), SHOWN_MS);
  });
}
