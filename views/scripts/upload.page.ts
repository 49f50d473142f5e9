// Adds a preview, drag and drop, and progress to upload forms that also work without it.

import { say } from '../../common/words/say.ts';
import { openAfresh } from './account.ts';
import { enableCopying } from './copy.ts';
import { openHintsInPlace } from './hints.ts';
import { refresh } from './refresh.ts';
import { type PreviewLine, previewOf } from './upload-preview.ts';
import { worded } from './words.ts';

function show(form: HTMLFormElement, lines: PreviewLine[], ...more: Node[]): void {
  const paragraphs = lines.map(({ text, tone }) =>
    Object.assign(document.createElement('p'), { textContent: worded(text), className: tone }),
  );
  form.querySelector('.upload-status')?.replaceChildren(...paragraphs, ...more);
}

function allowSending(form: HTMLFormElement, allowed: boolean): void {
  form.querySelector('button')?.toggleAttribute('disabled', !allowed);
}

async function preview(input: HTMLInputElement, form: HTMLFormElement): Promise<void> {
  const { tests = '', fileBytes, totalBytes } = document.getElementById('upload-many')?.dataset ?? {};
  const rules = { tests: tests.split(' '), fileBytes: Number(fileBytes), totalBytes: Number(totalBytes) };
  const lines = await previewOf([...(input.files ?? [])], input.name === 'files' ? null : input.name, rules);
  show(form, lines);
  allowSending(form, !lines.some(({ tone }) => tone === 'error'));
}

function send(form: HTMLFormElement): void {
  const bar = Object.assign(document.createElement('progress'), { ariaLabel: worded(say('Upload progress')) });
  const focused = document.activeElement;
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
  request.onloadend = () => {
    form.classList.remove('sending');
    allowSending(form, true);
    // Disabling the button took the focus from it.
    if (focused instanceof HTMLElement && document.activeElement === document.body)
      focused.focus({ preventScroll: true });
    if (request.status === 202) {
      // The test case that was chosen stays, for the next try.
      for (const field of form.querySelectorAll<HTMLInputElement>('input, textarea')) field.value = '';
      show(form, [{ text: request.response.message, tone: 'plain' }]);
      void refresh();
      return;
    }
    // Browsers also fail an upload whose file was written again after it was chosen.
    const unsure = say(
      'The upload did not get through. Choose the file again and resend it: sending twice costs nothing.',
    );
    const { code, message = unsure } = request.response?.error ?? {};
    const signIn = Object.assign(document.createElement('button'), {
      type: 'button',
      textContent: worded(say('Sign in')),
    });
    signIn.addEventListener('click', openAfresh);
    if (code === 'not-signed-in')
      show(form, [{ text: say('Your sign-in has ended. Nothing was sent.'), tone: 'error' }], signIn);
    else show(form, [{ text: message, tone: 'error' }]);
    // "Try again in…" goes when its wait is over. A wait for a verdict has no known end.
    const note = form.querySelector('.upload-status p');
    const seconds = Number(request.getResponseHeader('Retry-After'));
    if (request.status === 429 && seconds > 0 && code !== 'verdict-pending')
      setTimeout(() => note?.remove(), 1000 * seconds);
  };
  request.open('POST', form.getAttribute('action') ?? '');
  request.setRequestHeader('Accept', 'application/json');
  request.responseType = 'json';
  request.send(new FormData(form));
  form.classList.add('sending');
  allowSending(form, false);
  show(form, [{ text: say('Sending…'), tone: 'plain' }], bar);
}

function uploadFormOf({ target }: Event): HTMLFormElement | null {
  return target instanceof Element ? target.closest<HTMLFormElement>('form[data-upload]') : null;
}

// The listeners are on the document, since a refresh may add rows.
document.addEventListener('change', (event) => {
  const form = uploadFormOf(event);
  if (
    form &&
    event.target instanceof HTMLInputElement &&
    event.target.type === 'file' &&
    event.target.name !== 'source'
  )
    void preview(event.target, form);
});

document.addEventListener('submit', (event) => {
  const form = uploadFormOf(event);
  if (!form) return;
  event.preventDefault();
  if (!form.classList.contains('sending')) send(form);
});

for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  document.addEventListener(type, (event) => {
    const form = uploadFormOf(event);
    const input = form?.querySelector<HTMLInputElement>('input[type=file]');
    if (!form?.classList.contains('drop-zone') || !input) return;
    event.preventDefault();
    form.classList.toggle('hovered', type === 'dragover');
    if (type !== 'drop' || !event.dataTransfer) return;
    input.files = event.dataTransfer.files;
    void preview(input, form);
  });
}

document.addEventListener('click', async ({ target }) => {
  const opener = target instanceof Element && target.closest<HTMLElement>('[data-view-input]');
  if (opener) await (await import('./input-viewer.ts')).viewInput(opener.dataset);
});

// These come with this script, so that a problem's page loads no other.
enableCopying();
openHintsInPlace();
