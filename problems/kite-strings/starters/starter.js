const [n, q] = readline().split(' ').map(Number);
const reels = readline().split(' ').map(Number);

for (let i = 0; i < q; i++) {
  const children = Number(readline());
  // Print the greatest length of the strings here.
}
