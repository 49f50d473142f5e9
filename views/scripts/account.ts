import { keepTyped } from './typed.ts';

/** Whether a page was drawn for another account than this one was, or for none. */
export const isAnothers = (account: string | undefined): boolean => account !== document.body.dataset.account;

/** Unlike a reload, this never sends a form again. */
export function openAfresh(): void {
  keepTyped();
  location.replace(location.pathname + location.search);
}

/** Whether the page must stay although nobody is signed in. A script that holds unsaved work cancels the event. */
export const waitsForSignIn = (account: string | undefined): boolean =>
  !account && isAnothers(account) && !document.dispatchEvent(new Event('signed-out', { cancelable: true }));

/** Tabs share a sign-in, so the newest page tells the others whose it is. */
export function followAccount(): void {
  const channel = new BroadcastChannel('account');
  channel.onmessage = ({ data }: MessageEvent<string>) => isAnothers(data) && !waitsForSignIn(data) && openAfresh();
  channel.postMessage(document.body.dataset.account);
}
