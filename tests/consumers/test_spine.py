"""Spine's own runtime plays our animations."""

from mouths import sample_mouths

EVENT = 'あ "b": #c'


def test_alone(source, node):
    times, letters = sample_mouths(source)
    file = source.export("a.spine.json", f"--event=1={EVENT}")
    played = node("play-spine.js", file=file, times=times)

    assert played["attachments"] == [f"mouth_{letter.lower()}" for letter in letters]
    assert played["events"] == [EVENT]
    assert played["duration"] > times[-1]


def test_merged_into_art_with_six_mouths(source, node, data):
    times, letters = sample_mouths(source)
    skeleton = data / "engines/puppet.json"
    file = source.export("a.spine.json", f"--write=skeleton={skeleton}", "--event=1=nod")
    played = node("play-spine.js", file=file, times=times)
    basic = str.maketrans("GHXIJK", "ACABBE")

    assert played["attachments"] == [f"lips-{letter.translate(basic)}" for letter in letters]
    assert played["events"] == ["nod"]
