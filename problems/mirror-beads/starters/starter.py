strings = int(input())
for _ in range(strings):
    beads = input()

    # Count the beads to paint in this string here.
    painted = 0

    print(painted)
