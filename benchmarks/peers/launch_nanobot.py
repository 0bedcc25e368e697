"""nanobot's own command line, confined to loopback. It runs in nanobot's environment."""

from loopback import confine

if __name__ == "__main__":
    confine()
    from nanobot.cli.entry import main

    main()
