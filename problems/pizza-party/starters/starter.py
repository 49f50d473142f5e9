pizzas = int(input())
slices = int(input())
eaten = int(input())

# Replace the 0 with a calculation that uses pizzas, slices and eaten.
left = 0

print(left)
