n = int(input())
hives = [int(word) for word in input().split()]

# Print the most honey that the bear can take here.
