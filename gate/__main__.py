import os
import sys

if __name__ == "__main__":
    # `python -m` puts the audited folder first on the path, where a `git.py` would be imported.
    if sys.path and sys.path[0] in ("", os.getcwd()):
        del sys.path[0]
    from gate.cli.main import main

    main()
