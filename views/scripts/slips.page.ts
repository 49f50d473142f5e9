// The button stays hidden without this script, as it could do nothing.
const button = document.getElementById('print');
button?.removeAttribute('hidden');
button?.addEventListener('click', () => print());
