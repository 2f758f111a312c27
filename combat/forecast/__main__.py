"""Starts the forecast's process, giving way to the table before it loads anything."""

import os
import signal
import sys

NICENESS = 15

if __name__ == "__main__":
    # Ctrl-C in the server's terminal reaches this process too, which should end at once, with no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(NICENESS)

    from combat.forecast.child import main

    main()
