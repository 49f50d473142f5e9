places = [(row, i - n // 2) for row, n in enumerate([7, 9, 11, 11, 9, 7]) for i in range(n)]
cell_at = {place: cell for cell, place in enumerate(places, 1)}
near = {}
for (row, column), cell in cell_at.items():
    across = (row + 1 if (row + column) % 2 else row - 1, column)
    near[cell] = {cell_at[p] for p in [(row, column - 1), (row, column + 1), across] if p in cell_at}


def can_trap(one, two):
    taken = one | two
    for cell in two:
        free = near[cell] - taken
        if len(free) == 1 and (near[min(free)] & one) - near[cell]:
            return True
    return False


number = 0
while (cells := [int(word) for word in input("Position? ").split()]) != [0]:
    number += 1
    print(f"{number}.", "TRAPPED" if can_trap(set(cells[:6]), set(cells[6:])) else "FREE")
