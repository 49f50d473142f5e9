const [rows, columns] = readline().split(' ').map(Number);
const maze = [];
const strawberries = [];
let start;
for (let row = 0; row < rows; row++) {
  maze.push(readline());
  for (let column = 0; column < columns; column++) {
    if (maze[row][column] === 'S') start = { row, column };
    if (maze[row][column] === '*') strawberries.push({ row, column });
  }
}

// Print the steps from the start to each strawberry here.
