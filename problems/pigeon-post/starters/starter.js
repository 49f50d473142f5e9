const letters = Number(readline());
for (let i = 0; i < letters; i++) {
  const weight = Number(readline());

  // Choose the number of seeds for this letter here.
  let seeds = 0;

  console.log(seeds);
}
