import { followAccount } from './account.ts';
import { startCountdowns } from './clock.ts';
import { listen, onLive } from './live.ts';
import { pollWhileBusy, refresh } from './refresh.ts';

followAccount();
startCountdowns();
pollWhileBusy();
document.addEventListener('visibilitychange', pollWhileBusy);
// Once the page's other scripts have run, so that they miss nothing.
const { live } = document.body.dataset;
if (live) addEventListener('DOMContentLoaded', () => listen(live));

onLive<string>('message', (text) => {
  if (document.querySelector('[data-shows-messages]')) return void refresh();
  document.querySelector('#unread span')?.replaceChildren(text);
  document.getElementById('unread')?.removeAttribute('hidden');
});

// A form that takes a while says so, and cannot be sent twice meanwhile.
document.addEventListener('submit', ({ target, submitter }) => {
  const { slow } = (target as HTMLFormElement).dataset;
  if (!slow || !submitter) return;
  submitter.textContent = slow;
  submitter.toggleAttribute('disabled', true);
  submitter.after(Object.assign(document.createElement('progress'), { ariaLabel: slow }));
});
