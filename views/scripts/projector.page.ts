// Turns a projected scoreboard a screen at a time, and then to its next page.
const SHOWN_MS = 8000;

function turn(): void {
  const frame = document.getElementById('board-frame');
  const next = document.getElementById('projector')?.dataset.next;
  if (!frame || (document.getElementById('hold-page') as HTMLInputElement).checked) return;
  const behavior = matchMedia('(prefers-reduced-motion)').matches ? 'auto' : 'smooth';
  const bottom = frame.scrollTop + frame.clientHeight;
  const rows = [...frame.querySelectorAll<HTMLElement>('tbody tr')];
  const cutOff = rows.find((row) => row.offsetTop + row.offsetHeight > bottom + 1);
  if (cutOff) frame.scrollTo({ top: cutOff.offsetTop - (frame.querySelector('thead')?.offsetHeight ?? 0), behavior });
  else if (!next) frame.scrollTo({ top: 0, behavior });
  // Moves on only if the judge answers, or the browser's error page would stay on the screen.
  else
    void fetch(next, { method: 'HEAD' }).then(
      ({ ok }) => ok && location.replace(next),
      () => {},
    );
}

setInterval(turn, SHOWN_MS);
