const sets = Number(readline());
for (let i = 0; i < sets; i++) {
  const [a, b, c] = readline().split(' ').map(Number);

  // Work out the answer here, and print it.
  let fence = 0;

  console.log(fence);
}
