import sys
from pathlib import Path

source, target = map(Path, sys.argv[1:])
if source.exists():
    text = source.read_text()
    target.write_text(text.upper())
    print(len(text.splitlines()))
