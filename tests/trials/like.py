"""How often `sweep --like` finds the recipe of a cave, and how long it takes on one thread."""

import random
import time

from program import report


def example(dice, rules):
    """Writes a cave that is not nearly uniform, and returns its facts."""
    while True:
        rule = f"{dice.randint(0, 8)},{dice.randint(0, 8)}"
        if rules == "all":
            birth, survival = ("".join(str(n) for n in range(9) if dice.random() < 0.5) for _ in range(2))
            rule = f"B{birth}/S{survival}"
        fill = round(dice.uniform(0.02, 0.98), 3)
        cave = report(f"cave --rule {rule} --fill {fill} --seed {dice.getrandbits(40)} -o example.pbm")
        if 0.05 < cave["wall_share"] < 0.95:
            return cave


def recover(made_by, searched, cases, places):
    dice = random.Random(2)
    rules = recipes = close = 0
    slowest = 0
    for case in range(cases):
        cave = example(dice, made_by)
        began = time.monotonic()
        found = report(f"sweep --like example.pbm --rules {searched} --threads 1 --seed {case}")
        slowest = max(slowest, time.monotonic() - began)
        same_rule = [one for one in found["best"][:places] if one["rule"] == cave["rule"]]
        rules += bool(same_rule)
        recipes += any(abs(one["fill"] - cave["fill"]) <= 0.03 for one in same_rule)
        close += found["close"]
    assert min(close, recipes if searched == "threshold" else rules) >= 0.9 * cases
    return (
        f"{cases} caves of {made_by} rules, searched among {searched}: {rules} rules among the first {places}, "
        f"{recipes} with their fill, {close} called close; at most {slowest:.1f} s"
    )


def like():
    return recover("threshold", "threshold", 50, 3)


def like_all():
    return f"{recover('threshold', 'all', 5, 20)}; {recover('all', 'all', 5, 20)}"
