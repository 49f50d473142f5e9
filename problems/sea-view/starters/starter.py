n = int(input())
heights = [int(word) for word in input().split()]

with_view = []
# Add the heights of the houses with a view to the list here.

print(*with_view)
