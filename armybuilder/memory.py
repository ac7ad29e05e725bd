import gc


def collect_garbage_seldom() -> None:
    """Compiling a game makes so many small objects that the usual setting takes up to a third of the time."""
    gc.set_threshold(20_000, 10, 10)
