"""The border between the platforms and the application. Import its names from here."""

from adapters.base.protocols import *  # noqa: F403
from adapters.base.values import *  # noqa: F403
