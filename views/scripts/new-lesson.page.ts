// A lesson is in its teacher's time zone, which only the browser knows.
const zone = document.querySelector<HTMLInputElement>('#new-lesson [name=timeZone]');
if (zone) Object.assign(zone, { disabled: false, value: Intl.DateTimeFormat().resolvedOptions().timeZone });

export {};
