const mornings = Number(readline());
for (let i = 0; i < mornings; i++) {
  const [goats, places] = readline().split(' ').map(Number);

  // Work out the answer here, and print it.
  let trips = 0;

  console.log(trips);
}
