const LOOK_EVERY_MS = 1000;
const MAX_LOOKS = 1800;
const NOT_YET = 202;

/** Waits for what comes of the window. A teacher's choice goes back to the LMS from this frame. */
async function watch(address: string): Promise<void> {
  for (let look = 0; look < MAX_LOOKS; look++) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    const { status } = await fetch(address).catch(() => ({ status: NOT_YET }));
    if (status === 200) location.replace(address);
    if (status !== NOT_YET && status < 500) return;
  }
}

const button = document.querySelector<HTMLAnchorElement>('#open');
if (button && window.top === window.self) {
  const address = new URL(button.href);
  address.searchParams.set('frame', '');
  location.replace(address);
} else
  button?.addEventListener('click', () => {
    // Moodle takes each launch only once, so a second click would end in its error page.
    button.parentElement?.toggleAttribute('hidden', true);
    document.getElementById('opened')?.removeAttribute('hidden');
    void watch(button.dataset.watch ?? '');
  });

document.querySelector<HTMLFormElement>('#reply')?.submit();

if ('closes' in document.body.dataset)
  (window.opener ?? window.parent).postMessage({ subject: 'org.imsglobal.lti.close' }, '*');

export {};
