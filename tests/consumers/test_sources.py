"""A comparison with the sampler proves nothing unless the demo moves."""


def test_the_source_moves(source):
    times, values = source.sample()

    assert times[-1] > 3
    assert sum(max(column) - min(column) > 0.3 for column in values.values()) >= 5
