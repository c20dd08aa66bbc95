"""The droidbay command, moved to the stand-in whose address comes first among its arguments."""

import sys

from bot.cli import app
from bot.simulator.standin import point_client_at

if __name__ == "__main__":
    point_client_at(sys.argv[1])
    app(sys.argv[2:])
