const sets = Number(readline());
for (let i = 0; i < sets; i++) {
  const [a, b, c] = readline().split(' ').map(Number);

  // Work out the length of the fence here, if these planks make a pen.
  let fence = 0;

  console.log(fence);
}
