const pizzas = Number(readline());
const slices = Number(readline());
const eaten = Number(readline());

// Replace the 0 with a calculation that uses pizzas, slices and eaten.
const left = 0;

console.log(left);
