"""The search for lambda and the effect of the density term: the paper's table 3.

usage: python -m benchmarks.keywords.density DATA

The paper searches [0, 3] in steps of 0.001 on 60 intervals of AMI. So few intervals give a noisy answer, so a coarser
search over all of AMI follows, and ICSI shows whether its answer carries over.
"""

import random
from collections.abc import Callable, Iterable
from statistics import mean

from benchmarks.keywords.corpora import corpora_of_command_line
from benchmarks.keywords.fit import Example, examples_of
from benchmarks.keywords.measures import BUDGET, NAMES, cosine, print_table
from minutewise.keywords.extract import term_scores
from minutewise.keywords.selection import rank

_FINE = [step / 1000 for step in range(3001)]
_COARSE = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 2.5, 3)


def judge(examples: Iterable[Example], method: str) -> Callable[[float], float]:
    """The mean cosine as a function of lambda."""
    scored = [(term_scores(method, e.speech, e.graph, e.cores), e.graph, e.gold) for e in examples]
    return lambda weight: mean(cosine(rank(own, graph, BUDGET, weight)[:BUDGET], gold) for own, graph, gold in scored)


def main() -> None:
    corpora = corpora_of_command_line()
    ami, icsi = examples_of(corpora["AMI heard"]), examples_of(corpora["ICSI heard"])
    development = random.Random(0).sample(ami, min(60, len(ami)))

    def row(method: str) -> list[object]:
        on_ami, on_icsi = judge(ami, method), judge(icsi, method)
        fine, coarse = max(_FINE, key=judge(development, method)), max(_COARSE, key=on_ami)
        cells = (on_ami(0), fine, on_ami(fine), coarse, on_ami(coarse), on_icsi(0), on_icsi(coarse))
        return [NAMES[method], *(f"{cell:.3f}" for cell in cells)]

    header = ["", "AMI, λ = 0", "λ from 60 intervals", "AMI", "λ from all AMI", "AMI", "ICSI, λ = 0", "ICSI, that λ"]
    print_table(header, map(row, ("substance", "corerank", "pagerank", "degree", "rake")))


if __name__ == "__main__":
    main()
