"""Usage: check_digests.py PROGRAM PROGRAM. Both must pass, and print the same digest."""

import re
import subprocess
import sys


def digest_of(program):
    output = subprocess.run([program], check=True, stdout=subprocess.PIPE, text=True).stdout
    return re.search(r"digest (\w+)", output).group(1)


first, second = map(digest_of, sys.argv[1:])
if first != second:
    sys.exit(f"the digests differ: {first} and {second}")
