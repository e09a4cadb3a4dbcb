"""What a character made of drawings should show."""


def sample_mouths(source):
    """Returns (times, the Rhubarb letter at each), in the middle of each cue of our own bake."""
    rows = [row.split() for row in source.export("mouths.tsv").read_text().splitlines()]
    starts = [float(start) for start, _ in rows]
    times = [(start + end) / 2 for start, end in zip(starts, starts[1:])]

    assert len({letter for _, letter in rows}) > 4
    return times, [letter for _, letter in rows[:-1]]
