"""Prints tables as docs/balance.md has them."""


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))
