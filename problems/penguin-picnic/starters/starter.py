weeks = int(input())
for _ in range(weeks):
    temperatures = [int(word) for word in input().split()]

    # Work out the answer here, and print it.
    best_day = 1
    warmest = 0

    print(best_day, warmest)
