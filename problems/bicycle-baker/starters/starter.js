const houses = Number(readline());
const heights = [];
for (let i = 0; i < houses; i++) {
  heights.push(Number(readline()));
}

// Go through the heights here, and add each climb to the total.
let total = 0;

console.log(total);
