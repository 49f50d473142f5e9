import { startCountdowns } from './clock.ts';
import { listen } from './live.ts';
import { pollWhileBusy } from './refresh.ts';

startCountdowns();
pollWhileBusy();
document.addEventListener('visibilitychange', pollWhileBusy);
if (document.body.dataset.live) listen(document.body.dataset.live);
