const n = Number(readline());
const heights = readline().split(' ').map(Number);

const withView = [];
// Add the heights of the houses with a view to the list here.

console.log(withView.join(' '));
