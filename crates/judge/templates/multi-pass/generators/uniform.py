"""Prints one test. All its randomness comes from JUDGE_SEED, so it can be made again."""

import argparse
import os
import random

parser = argparse.ArgumentParser()
parser.add_argument("--max", type=int, required=True)
args = parser.parse_args()
rng = random.Random(int(os.environ["JUDGE_SEED"]))

print("encode")
print(rng.randint(1, args.max))
