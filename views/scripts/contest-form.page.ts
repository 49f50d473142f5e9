import { startProblemFinder } from './problem-finder.ts';

startProblemFinder();

// A new contest is in its organiser's time zone, which only the browser knows.
const select = document.querySelector<HTMLSelectElement>('form:not([data-typed]) select[data-use-own-zone]');
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (select) {
  if (![...select.options].some(({ value }) => value === timeZone)) select.add(new Option(timeZone, timeZone));
  select.value = timeZone;
}
