pizzas = int(input())
slices = int(input())
eaten = int(input())

# Replace each 0 with a calculation.
left = 0

print(left)
