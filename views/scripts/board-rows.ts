/** A scoreboard's row. `html` comes from the server's own template, which has escaped it. */
export function rowHtml(rank: number | '' | undefined, html: string, className: string): string {
  return `<tr${className && ` class="${className}"`}><td class="rank">${rank}</td>${html}</tr>`;
}
