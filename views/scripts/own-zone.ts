/** Adds the reader's own time to each start or deadline that the page gives in another zone. */
export function showOwnZone(): void {
  const locale = document.documentElement.lang.replace(/^en$/, 'en-GB');
  const options = { weekday: 'short', hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;
  for (const time of document.querySelectorAll('time')) {
    const at = new Date(time.dateTime);
    const isOwnZone = at.toLocaleString('en', { timeZone: time.dataset.zone }) === at.toLocaleString('en');
    if (isOwnZone || time.childElementCount > 0) continue;
    const textContent = `(${at.toLocaleString(locale, options)})`;
    time.append(' ', Object.assign(document.createElement('bdi'), { textContent }));
  }
}
