const mornings = Number(readline());
for (let i = 0; i < mornings; i++) {
  const [goats, places] = readline().split(' ').map(Number);

  // Work out the number of trips for this morning here.
  let trips = 0;

  console.log(trips);
}
