const n = Number(readline());
const hives = readline().split(' ').map(Number);

// Print the most honey that the bear can take here.
