const houses = Number(readline());
const heights = [];
for (let i = 0; i < houses; i++) {
  heights.push(Number(readline()));
}

// Work out the answer here, and print it.
let total = 0;

console.log(total);
