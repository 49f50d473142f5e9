eggs = int(input())
size = int(input())

# Replace each 0 with a calculation.
boxes = 0
left = 0

print(boxes)
print(left)
