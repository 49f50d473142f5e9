letters = int(input())
for _ in range(letters):
    weight = int(input())

    # Choose the number of seeds for this letter here.
    seeds = 0

    print(seeds)
