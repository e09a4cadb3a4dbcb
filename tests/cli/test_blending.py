"""Which outputs are blended and which stepped, when the user does not say."""

import pytest

LINE = "0.00\tX\n0.25\tD\n0.50\tA\n0.60\tF\n1.00\tX\n1.50\tX\n"
BLENDED, STEPPED = "--coarticulate", "--no-coarticulate"


@pytest.fixture
def export(cli):
    line = cli.write("line.tsv", LINE)

    def run(command, name, *flags):
        cli.run(command, line, "-o", name, *flags)
        return (cli.folder / name).read_bytes()
    return run


@pytest.mark.parametrize("name, flags, expected", [
    ("a.anim", [], BLENDED),
    ("a.tres", ["--retarget=microsoft"], BLENDED),
    ("a.curves.csv", [], BLENDED),
    ("a.glb", [], BLENDED),
    ("a.vrma", [], BLENDED),
    ("a.vmd", [], BLENDED),
    ("a.motion3.json", [], BLENDED),
    ("a.livelink.csv", [], BLENDED),
    ("a.json", ["--retarget=arkit"], BLENDED),
    ("a.csv", ["--retarget=cc4"], BLENDED),
    ("a.wide.csv", ["--retarget=readyplayerme"], BLENDED),
    ("a.wide.csv", ["--retarget=own.csv"], BLENDED),
    ("a.json", [], STEPPED),
    ("a.csv", [], STEPPED),
    ("a.wide.csv", ["--retarget=microsoft"], STEPPED),
    ("a.anim", ["--retarget=rhubarb"], STEPPED),
    ("a.json", ["--retarget=preston_blair"], STEPPED),
    ("a.glb", ["--retarget=fleming_dobbs"], STEPPED),
    ("a.anim", ["--model=classic"], STEPPED),
    ("a.livelink.csv", ["--model=classic"], STEPPED),
])
def test_the_output_decides(cli, export, name, flags, expected):
    cli.write("own.csv", "source,target,weight\naa,Open,1\n")
    forced = {flag: export("convert", name, *flags, flag) for flag in (BLENDED, STEPPED)}

    assert forced[BLENDED] != forced[STEPPED]
    assert export("convert", name, *flags) == forced[expected]


@pytest.mark.parametrize("name", ["a.tsv", "a.dat", "a.spine.json"])
def test_cues_and_drawings_are_never_blended(export, name):
    assert export("convert", name) == export("convert", name, BLENDED)


@pytest.mark.parametrize("model", ["classic", "natural"])
def test_from_cues_is_stepped_until_asked(export, model):
    args = "from-cues", "a.anim", "--model", model
    assert export(*args) == export(*args, STEPPED) != export(*args, BLENDED)


def test_asking_for_steps_is_never_idle(cli):
    result = cli.run("convert", cli.write("line.tsv", LINE), "-o", "a.tsv", STEPPED)
    assert "change nothing" not in result.stderr
