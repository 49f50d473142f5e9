const letters = Number(readline());
for (let i = 0; i < letters; i++) {
  const weight = Number(readline());

  // Work out the answer here, and print it.
  let seeds = 0;

  console.log(seeds);
}
