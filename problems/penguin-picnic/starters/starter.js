const weeks = Number(readline());
for (let i = 0; i < weeks; i++) {
  const temperatures = readline().split(' ').map(Number);

  // Find the warmest day of this week here.
  let bestDay = 1;
  let warmest = 0;

  console.log(bestDay, warmest);
}
