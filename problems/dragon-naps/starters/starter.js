const naps = Number(readline());
for (let i = 0; i < naps; i++) {
  const [start, hours] = readline().split(' ').map(Number);

  // Work out the answer here, and print it.
  let end = 0;

  console.log(end);
}
