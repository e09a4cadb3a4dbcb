"""The script for After Effects, run under Node against a stand-in for its objects."""

import shutil

import pytest
from cli.drawn import AWKWARD, LETTERS, PRESTON_BLAIR, an_hour, png, scene, switches

RUNNER = "run-after-effects.mjs"


def shown_by(mouth):
    assert mouth["types"] == ["hold"] * len(mouth["shown"])
    return [tuple(change) for change in mouth["shown"]]


def test_each_frame_has_the_drawing_of_switch_data(cli, source, node):
    result = node(RUNNER, scripts=[source.export("a.jsx")])

    assert shown_by(result["lines"][0]["mouths"][0]) == switches(cli, source.path)


@pytest.mark.parametrize("rate", ["23.976", "29.97"])
def test_an_hour_does_not_drift(cli, node, rate):
    args = an_hour(cli), f"--out-fps={rate}"
    result = node(RUNNER, scripts=[cli.convert(args[0], "a.jsx", args[1])])

    assert result["alerts"] == result["questions"] == []
    assert shown_by(result["lines"][0]["mouths"][0]) == switches(cli, *args)


def test_the_cast_is_imported_once(cli, node):
    folder = "art %41 口 [1]"
    project = scene(cli, [(AWKWARD, "AI scream rest"), ("Bob", "O rest")],
                    {AWKWARD: (folder, [*PRESTON_BLAIR, "scream"])})
    result = node(RUNNER, scripts=[cli.convert(project, name) for name in ("a.jsx", "b.jsx")])
    ann, bob = result["lines"][1]["mouths"]

    assert result["alerts"] == result["questions"] == []
    assert result["items"].count("AI.png") == result["items"].count("Bob mouths") == 1
    assert (ann["name"], ann["position"], bob["position"]) == (AWKWARD, [4, 200], [208, 200])
    assert shown_by(ann) == [(0, "AI.png"), (6, "scream.png"), (12, "rest.png")]
    assert shown_by(bob) == [(0, "E"), (6, "X")]


def test_a_mouth_lies_on_its_head_as_on_the_stage(cli, node):
    cli.write("ann/head.png", png(10, 20))
    project = scene(cli, [("Bob", "O rest"), ("Ann", "AI rest")], {"Ann": ("ann", PRESTON_BLAIR)})
    line, = node(RUNNER, scripts=[cli.convert(project, "a.jsx")])["lines"]

    assert line["size"] == [410, 400]
    assert line["layers"] == [
        ["Bob", [200, 200], [100, 100]], ["head.png", [405, 200], [100, 100]],
        ["Ann", [405, 204], [37.5, 37.5]]]


@pytest.mark.parametrize("answer, first, n_alerts", [("ann", "AI.png", 0), (None, "AI", 1)])
def test_it_asks_once_for_drawings_that_have_moved(cli, node, answer, first, n_alerts):
    project = scene(cli, [("Ann", "AI rest")], {"Ann": ("ann", PRESTON_BLAIR)})
    moved = cli.write("moved/a.jsx", cli.convert(project, "a.jsx").read_bytes())
    result = node(RUNNER, scripts=[moved], answer=answer and cli.folder / answer)

    assert (result["questions"], len(result["alerts"])) == (["Where is AI.png?"], n_alerts)
    assert shown_by(result["lines"][0]["mouths"][0])[0] == (0, first)


def test_the_users_composition_is_used_at_its_own_rate(cli, data, node):
    cues = data / "cues/rhubarb.tsv"
    script = cli.convert(cues, "a.jsx", "--write=composition=Lips", "--write=drawings=X=12")
    result = node(RUNNER, scripts=[script], compositions=[["Lips", 13, 30]])
    short = node(RUNNER, scripts=[script], compositions=[["Lips", 12, 30]])

    assert result["items"] == ["Lips", "a"]
    assert shown_by(result["lines"][0]["mouths"][0]) == [
        (frame, 12 if shape == "X" else LETTERS.index(shape))
        for frame, shape in switches(cli, cues)]
    assert (short["alerts"], short["lines"]) == (["Lips has no frame 12 for X"], [])


def test_the_sound_follows_a_crop(cli, data, node):
    for name in ("demo.pgo", "demo.ogg"):
        shutil.copy(data / "../../resources/demo" / name, cli.folder)
    result = node(RUNNER, scripts=[cli.convert("demo.pgo", "a.jsx", "--start=1")])

    assert result["lines"][0]["sounds"] == [["demo.ogg", -1]]


def test_newer_syntax_fails_the_check(cli, node):
    with pytest.raises(AssertionError, match="SyntaxError"):
        node(RUNNER, scripts=[cli.write("a.jsx", "var a = { b: 1, };")])
