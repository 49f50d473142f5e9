const eggs = Number(readline());
const size = Number(readline());

// Replace each 0 with a calculation.
const boxes = 0;
const left = 0;

console.log(boxes);
console.log(left);
