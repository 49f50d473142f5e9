wheel = "abcdefghijklmnopqrstuvwxyz"

passwords = int(input())
for _ in range(passwords):
    words = input().split()
    steps = int(words[0])
    password = words[1]

    # Work out the answer here, and print it.
    code = ""

    print(code)
