const strings = Number(readline());
for (let i = 0; i < strings; i++) {
  const beads = readline();

  // Work out the answer here, and print it.
  let painted = 0;

  console.log(painted);
}
