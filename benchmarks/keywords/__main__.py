"""The whole keyword evaluation. Each part also runs by itself, such as `python -m benchmarks.keywords.speed DATA`.

usage: python -m benchmarks.keywords DATA
"""

from importlib import import_module

from benchmarks.keywords.corpora import corpora_of_command_line

if __name__ == "__main__":
    corpora_of_command_line()
    for part in ("speed", "paper", "budget", "density", "fit", "robustness", "main_phrases", "peers"):
        import_module(f"benchmarks.keywords.{part}").main()
