strings = int(input())
for _ in range(strings):
    beads = input()

    # Work out the answer here, and print it.
    painted = 0

    print(painted)
