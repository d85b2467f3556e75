"""`python -m stylo_utils` is the `stylo` command."""

from stylo_utils.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
