const pizzas = Number(readline());
const slices = Number(readline());
const eaten = Number(readline());

// Replace each 0 with a calculation.
const left = 0;

console.log(left);
