const [n, q] = readline().split(' ').map(Number);
const rain = readline().split(' ').map(Number);

for (let i = 0; i < q; i++) {
  const [first, last] = readline().split(' ').map(Number);
  // Print the rain from the first day to the last day here.
}
