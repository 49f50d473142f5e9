scarves = int(input())
for _ in range(scarves):
    pattern = input()

    # Build the short pattern of this scarf here.
    short = ""

    print(short)
