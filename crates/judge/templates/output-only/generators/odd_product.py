"""Prints one test. All its randomness comes from JUDGE_SEED, so it can be made again."""

import argparse
import os
import random

parser = argparse.ArgumentParser()
parser.add_argument("--max-factor", type=int, required=True)
args = parser.parse_args()
rng = random.Random(int(os.environ["JUDGE_SEED"]))

print(rng.randrange(3, args.max_factor + 1, 2) * rng.randrange(3, args.max_factor + 1, 2))
