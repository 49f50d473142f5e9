const scarves = Number(readline());
for (let i = 0; i < scarves; i++) {
  const pattern = readline();

  // Build the short pattern of this scarf here.
  let short = '';

  console.log(short);
}
