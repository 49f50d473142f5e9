import sys

print("Program 6 by team 0")
for text in sys.stdin.read().strip().split("\n\n"):
    # Each play is a location and a piece, such as ["N1E1", "044"].
    plays = [line.split() for line in text.splitlines()]

    # Work out here whether the game keeps to the rules.
    is_valid = True

    print("valid" if is_valid else "invalid")
print("End of program 6 by team 0")
