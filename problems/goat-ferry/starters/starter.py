mornings = int(input())
for _ in range(mornings):
    goats, places = map(int, input().split())

    # Work out the answer here, and print it.
    trips = 0

    print(trips)
