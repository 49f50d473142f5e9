import { followAccount } from './account.ts';
import { startCountdowns } from './clock.ts';
import { drawFileFields } from './file-fields.ts';
import { unfold } from './folds.ts';
import { listen, onLive } from './live.ts';
import { showOwnZone } from './own-zone.ts';
import { pollWhileBusy, refresh } from './refresh.ts';
import { carryTyped } from './typed.ts';

const COUNT_IN_TITLE = /^(?:\((\d+)\) )?/;

// A refused form is the reply to a POST. From here on it is its page again, to refresh or reload.
const { address } = document.body.dataset;
if (address) history.replaceState(null, '', address);
carryTyped();
drawFileFields();
followAccount();
addEventListener('pageshow', ({ persisted }) => persisted && refresh());
startCountdowns();
showOwnZone();
document.addEventListener('refreshed', showOwnZone);
pollWhileBusy();
document.addEventListener('visibilitychange', pollWhileBusy);
// The stream opens after the page's other scripts have run, so that they miss nothing.
const { live } = document.body.dataset;
if (live) addEventListener('DOMContentLoaded', () => listen(live));

function showUnread({ count, text }: { count: number; text: string }): void {
  if (document.querySelector('[data-shows-messages]')) {
    void refresh();
    return;
  }
  document.querySelector('#unread span')?.replaceChildren(text);
  document.getElementById('unread')?.removeAttribute('hidden');
  document.title = document.title.replace(COUNT_IN_TITLE, `(${count}) `);
}

onLive('unread', showUnread);
onLive<string>('message', (text) =>
  showUnread({ count: Number(COUNT_IN_TITLE.exec(document.title)?.[1] ?? 0) + 1, text }),
);

// The box at the head of a table stands for all of its rows, those on other pages too.
document.addEventListener('change', ({ target }) => {
  const box = target as HTMLInputElement;
  const [all, ...rows] = box.closest('table')?.querySelectorAll<HTMLInputElement>('.tick input') ?? [];
  if (box === all) for (const row of rows) row.checked = all.checked;
  else if (all && !box.checked) all.checked = false;
});

// The browser cannot point at a field in a closed fold.
document.addEventListener('invalid', ({ target }) => unfold(target as Element), true);

// A form that takes a while says so, and cannot be sent twice meanwhile.
document.addEventListener('submit', ({ target, submitter }) => {
  const { slow } = (target as HTMLFormElement).dataset;
  if (!slow || !submitter) return;
  submitter.textContent = slow;
  submitter.toggleAttribute('disabled', true);
  submitter.after(Object.assign(document.createElement('progress'), { ariaLabel: slow }));
});
