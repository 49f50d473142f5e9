const n = Number(readline());
const album = readline().split(' ').map(Number);
const m = Number(readline());
const box = readline().split(' ').map(Number);

const taken = [];
// Put the kinds that you take into the list here.

console.log(taken.join(' '));
