"""Clean-up of captures, merging them with cues, and thinning."""

import json

import pytest
from curves import read_table, read_track, sample, table

TAKE = table(
    JawOpen=[0.2, 0.6, 1.2, 0.2],
    JawLeft=[0, 0.1, 0, 0],
    JawRight=[0, 0, 0.3, 0],
    EyeBlinkLeft=[0, 1, 0, -0.1],
    EyeBlinkRight=[0, 0, 0.5, 0],
    HeadYaw=[0.1, -0.2, 0, 0],
    HeadPitch=[0, 0.3, 0, 0],
)


def cleaned(cli, *args):
    return read_table(cli.convert(cli.write("take.csv", TAKE), "out.wide.csv", *args))


def test_neutral_frame(cli):
    out = cleaned(cli, "--neutral-frame", "0")
    assert out["JawOpen"] == [0, 0.5, 1.25, 0]
    assert out["HeadYaw"] == [0, -0.3, -0.1, -0.1]


@pytest.mark.parametrize("flag", [["--neutral"], []])
def test_neutral_file(cli, flag):
    pose = cli.write("take_neutral.csv", "Timecode,BlendshapeCount,JawOpen\nNeutralPose,1,0.6\n")
    assert cleaned(cli, *flag, pose)["JawOpen"] == [0, 0, 1.5, 0]


@pytest.mark.parametrize("cues, take", [("hi_neutral.tsv", "hi.csv"), ("hi.tsv", "hi_neutral.csv"),
                                        ("hi_neutral.tsv", "hi_neutral.csv")])
def test_a_line_named_for_its_neutral_mood_is_no_pose(cli, cues, take):
    both = cli.inspect(cli.write(cues, "0.00\tD\n0.10\tX\n"), cli.write(take, TAKE))
    assert len(both["voices"]) == 1
    assert both["channels"] == cli.inspect(take)["channels"]


def test_gain_by_region_and_muting(cli):
    out = cleaned(cli, "--scale-jaw", "0.5", "--mute", "eyeBlink_L, head")
    assert out["JawOpen"] == [0.1, 0.3, 0.6, 0.1]
    assert out["EyeBlinkLeft"] == out["HeadYaw"] == [0, 0, 0, 0]
    assert out["EyeBlinkRight"] == [0, 0, 0.5, 0]


def test_a_misspelled_channel_is_noted(cli):
    notes = cli.run("convert", cli.write("t.csv", TAKE), "-o", "a.json", "--mute", "jawOpn").stderr
    assert "“jawopn”" in notes


def test_mirror_and_swap(cli):
    plain, mirrored = cleaned(cli), cleaned(cli, "--mirror")
    assert mirrored["EyeBlinkLeft"] == plain["EyeBlinkRight"]
    assert mirrored["JawLeft"] == plain["JawRight"]
    assert mirrored["HeadYaw"] == [-v for v in plain["HeadYaw"]]
    assert mirrored["HeadPitch"] == plain["HeadPitch"]
    swapped = {**plain, "JawLeft": plain["JawRight"], "JawRight": plain["JawLeft"]}
    assert cleaned(cli, "--swap-sides") == swapped


def test_clamping_spares_angles_and_names_the_rest(cli):
    notes = cli.run("convert", cli.write("t.csv", TAKE), "-o", "a.wide.csv", "--clamp").stderr
    out = read_table(cli.folder / "a.wide.csv")
    assert "clamped to between 0 and 1: JawOpen, EyeBlinkLeft\n" in notes
    assert (max(out["JawOpen"]), min(out["HeadYaw"])) == (1, -0.2)


def test_from_csv_clamps_every_column_and_starts_at_zero(cli):
    cli.write("t.csv", "at,jawOpen,HeadYaw\n5,1.5,-0.2\n5.1,0.5,0.2\n")
    notes = cli.run("from-csv", "t.csv", "--timecode-col", "at", "--out", "a.json").stderr
    assert "jawOpen, HeadYaw" in notes
    expected = {"jawOpen": [[0, 1], [0.1, 0.5]], "HeadYaw": [[0, 0], [0.1, 0.2]]}
    assert read_track(cli.folder / "a.json") == expected


def test_smoothing_and_lag_of_chosen_channels(cli):
    args = ["--smooth", "0.1", "--smooth-only", "eyes", "--lag", "0.1", "--lag-only", "jaw*"]
    out = cleaned(cli, *args)
    assert out["JawOpen"] == [0.2, 0.2, 0.6, 1.2]
    assert out["EyeBlinkRight"][2] == 0.5
    assert out["HeadPitch"] == [0, 0.3, 0, 0]
    plain = cleaned(cli, *args, "--plain-smooth")
    assert plain["EyeBlinkRight"][2] == pytest.approx(0.5 * 0.39905, abs=1e-4)


def test_repair_hears_the_sound_and_reaches_fitted_cues(cli, shared):
    take = shared / "samples/capture/llf-speech-head.csv"
    notes = cli.run("convert", take, "-o", "repaired.tsv", "--repair").stderr
    assert "blinks closed: 6, lips sealed: " in notes and "lips sealed: 0" not in notes
    printed = ["convert", take, "--to", "rhubarb-tsv", "-o", "-"]
    assert cli.run(*printed, "--repair").stdout != cli.run(*printed).stdout


def test_crop(cli):
    args = ["--start", "0.08", "--end", "0.24"]
    rows = cleaned(cli, *args)
    assert (rows["time"], rows["JawOpen"]) == ([0, 0.1], [0.6, 1.2])
    keys = read_track(cli.convert("take.csv", "a.json", *args))["JawOpen"]
    assert keys == [[0, 0.52], [0.02, 0.6], [0.12, 1.2], [0.16, 0.8]]


def test_a_mapping_can_carry_a_captured_mouth_without_fitting(cli):
    mapping = cli.write("m.csv", "source,target,weight\naa,Open,1\njawOpen,Open,0.5\n")
    assert cleaned(cli, "--retarget", mapping)["Open"] == [0.1, 0.3, 0.6, 0.1]


@pytest.mark.parametrize("amount, jaw", [(1, 0.6), (0.25, 1.05), (0, 1.2)])
def test_cues_take_the_mouth_and_leave_the_rest(cli, amount, jaw):
    out = cleaned(cli, cli.write("line.tsv", "0\tD\n0.3\tX\n"), "--cue-amount", amount,
                  "--no-coarticulate")
    assert out["JawOpen"][2] == pytest.approx(jaw)
    assert out["JawRight"][2] == pytest.approx(0.3 * (1 - amount))
    assert out["EyeBlinkLeft"] == [0, 1, 0, -0.1]


def test_blinks_reach_a_vowel_rig(cli):
    out = cleaned(cli, "--retarget", "vrm")
    assert out["blinkRight"] == [0, 0, 0.5, 0]
    assert out["aa"][2] > 0.5


def fewest_keys(times, values, epsilon):
    """The shortest path through the frames on which no frame is missed by more than epsilon."""
    cost = [1] + [len(times)] * (len(times) - 1)
    for i, (t0, v0) in enumerate(zip(times, values)):
        if cost[i] + 1 >= cost[-1]:
            continue
        low, high = -1e18, 1e18
        for j in range(i + 1, len(times)):
            run, rise = times[j] - t0, values[j] - v0
            if low <= rise / run <= high and cost[i] + 1 < cost[j]:
                cost[j] = cost[i] + 1
            low, high = max(low, (rise - epsilon) / run), min(high, (rise + epsilon) / run)
            if low > high:
                break
    return cost[-1]


@pytest.mark.parametrize("epsilon", [0.015, 0.005])
def test_thinning_keeps_its_bound_with_few_keys_on_every_sample(cli, shared, epsilon):
    folder = shared / "samples/capture"
    rows = (folder / "EXPECTED.tsv").read_text().splitlines()[1:]
    for name in [row.split("\t")[0] for row in rows if "openfacefx" not in row]:
        source = read_table(cli.convert(folder / name, "all.wide.csv"))
        track = read_track(cli.convert(folder / name, "thin.json", "--epsilon", epsilon))
        channels = cli.inspect(folder / name)["channels"]
        weights = [c["name"] for c in channels if c["kind"] == "weight"]
        for channel in weights:
            pairs = zip(source["time"], source[channel])
            assert max(abs(sample(track[channel], t) - v) for t, v in pairs) <= epsilon, name
        some = weights[::4]
        fewest = sum(fewest_keys(source["time"], source[c], epsilon) for c in some)
        assert sum(len(track[c]) for c in some) <= 1.1 * fewest, name


def test_zero_epsilon_drops_only_keys_that_change_nothing(cli):
    take = cli.write("t.csv", table(jawOpen=[0, 0, 0, 0.25, 0.5, 0.5001]))
    keys = read_track(cli.convert(take, "a.json", "--epsilon", "0"))["jawOpen"]
    assert keys == [[0, 0], [0.2, 0], [0.4, 0.5], [0.5, 0.5001]]


def test_keys_that_came_as_keys_are_thinned_only_when_asked(cli):
    keys = [[0, 0], [0.5, 0.501], [1, 1]]
    track = {"format": "openfacefx.track", "version": 1, "fps": 30}
    source = cli.write("t.json", json.dumps({**track, "channels": [{"name": "aa", "keys": keys}]}))
    assert read_track(cli.convert(source, "a.json"))["aa"] == keys
    assert read_track(cli.convert(source, "a.json", "--epsilon", "0.015"))["aa"] == keys[::2]
