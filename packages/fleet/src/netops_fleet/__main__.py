"""`python -m netops_fleet MODULE:DRIVER.serve` starts a driver's server, wherever its console script is."""

import sys
from pkgutil import resolve_name

if __name__ == "__main__":
    resolve_name(sys.argv[1])()
