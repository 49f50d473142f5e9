const strings = Number(readline());
for (let i = 0; i < strings; i++) {
  const beads = readline();

  // Count the beads to paint in this string here.
  let painted = 0;

  console.log(painted);
}
