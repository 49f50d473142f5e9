rows, columns = map(int, input().split())
maze = [input() for _ in range(rows)]

strawberries = []
for row in range(rows):
    for column in range(columns):
        if maze[row][column] == "S":
            start = (row, column)
        if maze[row][column] == "*":
            strawberries.append((row, column))

# Print the steps from the start to each strawberry here.
