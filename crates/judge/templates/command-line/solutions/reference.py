import sys
from pathlib import Path

source, target = map(Path, sys.argv[1:])
if not source.exists():
    print(f"there is no {source}", file=sys.stderr)
    sys.exit(2)
text = source.read_text()
target.write_text(text.upper())
print(len(text.splitlines()))
