letters = int(input())
for _ in range(letters):
    weight = int(input())

    # Work out the answer here, and print it.
    seeds = 0

    print(seeds)
