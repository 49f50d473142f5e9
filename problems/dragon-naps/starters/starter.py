naps = int(input())
for _ in range(naps):
    start, hours = map(int, input().split())

    # Work out the hour at which this nap ends here.
    end = 0

    print(end)
