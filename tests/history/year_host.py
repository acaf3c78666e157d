"""A host for test_year.py to kill. It answers each console line on stdin with one line of JSON.

It takes a home file and a storage folder. If its guest dies, it starts another and answers null.
"""

import json
import sys
from pathlib import Path

from velahome import Session, targets
from velahome.errors import EnvironmentFailure
from velahome.history import History

if __name__ == "__main__":
    home, storage = map(Path, sys.argv[1:])
    target = targets.choose(targets.TargetOptions("native", home=home, storage=storage))
    with Session(target, history=History.in_storage(storage)) as session:
        for line in sys.stdin:
            try:
                answer = session.send(line.strip()).json
            except EnvironmentFailure:
                session.reset()
                answer = None
            print(json.dumps(answer), flush=True)
