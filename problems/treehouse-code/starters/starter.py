wheel = "abcdefghijklmnopqrstuvwxyz"

passwords = int(input())
for _ in range(passwords):
    words = input().split()
    steps = int(words[0])
    password = words[1]

    # Build the code here, one letter at a time.
    code = ""

    print(code)
