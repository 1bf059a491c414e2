"""Our training and encoding beside other libraries': `python -m benchmarks.speed`.

Results that should be the same are compared, and a difference stops the run.
"""

import os
import platform
import subprocess
import sys
from importlib.metadata import version

from benchmarks import encoding, training

PEERS = ("tokenizers", "rustbpe", "subword-nmt", "tiktoken")


def importing() -> None:
    program = (
        "import sys, time; start = time.perf_counter(); import tokcourse; "
        "heavy = sorted({'pandas', 'matplotlib', 'ipywidgets'} & set(sys.modules)) or 'none'; "
        "print(f'\\n`import tokcourse`: {time.perf_counter() - start:.2f} s. "
        "Of pandas, matplotlib and ipywidgets it loads {heavy}.')"
    )
    sys.stdout.flush()
    subprocess.run([sys.executable, "-c", program], check=True)


def main() -> None:
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    print(
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores; {peers}"
    )
    training.times()
    encoding.times()
    training.memory()
    importing()


if __name__ == "__main__":
    main()
