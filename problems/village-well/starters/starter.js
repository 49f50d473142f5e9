const n = Number(readline());
const turns = readline().split(' ').map(Number);

let total = 0;
// Work out the smallest total of the waiting times here.

console.log(total);
