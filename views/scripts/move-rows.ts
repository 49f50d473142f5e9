const MOVE_MS = 900;

/** The usernames of the rows last drawn, from the top. */
let drawn: (string | undefined)[] = [];

/** Slides each row from where its contestant was before `redraw`. */
export function moveRows(usernames: (string | undefined)[], redraw: () => void): void {
  const rows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('#board-rows > tr')];
  const before = new Map(rows().map((row, place) => [drawn[place], row.offsetTop]));
  redraw();
  drawn = usernames;
  if (matchMedia('(prefers-reduced-motion)').matches) return;
  for (const [place, row] of rows().entries()) {
    const shift = (before.get(usernames[place]) ?? row.offsetTop) - row.offsetTop;
    if (shift)
      row.animate({ transform: [`translateY(${shift}px)`, 'none'] }, { duration: MOVE_MS, easing: 'ease-in-out' });
  }
}
