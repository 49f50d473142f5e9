// A browser words its file field in its own language, so the page draws a face over it, in the reader's.
// Only a script can name the chosen file on that face. Without one, the browser's own field is shown.

/** Call it after a script has changed a field's files, which fires no event. */
export function showChosenFiles(): void {
  for (const input of document.querySelectorAll<HTMLInputElement>('.file > input')) {
    const [first, ...others] = input.files ?? [];
    const face = input.nextElementSibling;
    if (first) face?.setAttribute('data-chosen', others.length > 0 ? `${first.name} +${others.length}` : first.name);
    else face?.removeAttribute('data-chosen');
  }
}

export function drawFileFields(): void {
  document.documentElement.classList.add('draws-files');
  showChosenFiles();
  for (const type of ['change', 'refreshed']) document.addEventListener(type, showChosenFiles);
}
