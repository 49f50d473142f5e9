// Shows an input on the page, to be copied by somebody who solves it elsewhere.

import { bytes } from '../../common/words/quantities.ts';
import { say, type Text } from '../../common/words/say.ts';
import { copy } from './copy.ts';
import { button, element } from './elements.ts';
import type { Failure } from './failure.ts';
import { request } from './requests.ts';
import { worded } from './words.ts';

/** A larger text would make a browser hang for seconds. */
const MAX_BYTES = 4 * 2 ** 20;

async function startOf(response: Response): Promise<{ text: string; isWhole: boolean }> {
  const start = await response.blob();
  return { text: await start.slice(0, MAX_BYTES).text(), isWhole: start.size <= MAX_BYTES };
}

export async function viewInput({ address = '', name = '', size }: DOMStringMap): Promise<void> {
  const dialog = Object.assign(element('dialog', 'card viewer'), { ariaLabel: name });
  const text = Object.assign(element('pre', ''), { tabIndex: 0 });
  const status = Object.assign(element('span', 'muted'), { role: 'status' });
  const actions = element('div', 'actions');
  actions.append(
    button('quiet', say('Close'), () => dialog.close()),
    status,
  );
  dialog.append(element('h2', '', name), text, actions);
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  const tell = (words: Text): void => status.replaceChildren(worded(words));
  const headers: HeadersInit = Number(size) > MAX_BYTES ? { Range: `bytes=0-${MAX_BYTES}` } : {};
  const start = await request(address, { headers }, startOf).catch(({ words }: Failure) => tell(words));
  if (!start) return;
  if (start.text.includes('\0')) return tell(say('This input is not text. Download it instead.'));
  text.textContent = start.text;
  if (!start.isWhole)
    return tell(
      say('Only the start ({limit}) is shown. Download the input to see all of it.', { limit: bytes(MAX_BYTES) }),
    );
  actions.prepend(button('', say('Copy'), () => tell(copy(text) ? say('Copied') : '')));
}
