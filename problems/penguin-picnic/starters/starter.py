weeks = int(input())
for _ in range(weeks):
    temperatures = [int(word) for word in input().split()]

    # Find the warmest day of this week here.
    best_day = 1
    warmest = 0

    print(best_day, warmest)
