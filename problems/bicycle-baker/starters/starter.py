houses = int(input())
heights = [int(input()) for _ in range(houses)]

# Go through the heights here, and add each climb to the total.
total = 0

print(total)
