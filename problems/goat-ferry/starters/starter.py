mornings = int(input())
for _ in range(mornings):
    goats, places = map(int, input().split())

    # Work out the number of trips for this morning here.
    trips = 0

    print(trips)
