const weeks = Number(readline());
for (let i = 0; i < weeks; i++) {
  const temperatures = readline().split(' ').map(Number);

  // Work out the answer here, and print it.
  let bestDay = 1;
  let warmest = 0;

  console.log(bestDay, warmest);
}
