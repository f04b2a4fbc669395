"""Prints one test. All its randomness comes from JUDGE_SEED, so it can be made again."""

import argparse
import os
import random

parser = argparse.ArgumentParser()
parser.add_argument("--count", type=int, required=True)
parser.add_argument("--min-value", type=int, required=True)
args = parser.parse_args()
rng = random.Random(int(os.environ["JUDGE_SEED"]))

print(args.count)
print(*(rng.randint(args.min_value, 10**9) for _ in range(args.count)))
