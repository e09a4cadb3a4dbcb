"""VMD in mmd-parser, which only reads: the keys are joined by lines here, as MMD joins them."""

from cli.curves import sample
from faces import TURN_EPSILON, split, worst_turn, worst_weight

VOWELS = {"あ": "aa", "い": "ih", "う": "ou", "え": "ee", "お": "oh"}


def test_vmd_plays(source, node):
    motion = node("parse-vmd.mjs", file=source.export("a.vmd", "--write=model-name=ミク"))
    times, values = source.sample("--retarget", "vrm")

    # The demo's cues have two frames to each of MMD's, and its capture one.
    step = 2 if source.is_cues else 1
    weights, angles = split({name: column[::step] for name, column in values.items()})
    expected = {morph: weights[shape] for morph, shape in VOWELS.items() if shape in weights}
    if not source.is_cues:
        expected["まばたき"] = [
            (left + right) / 2 for left, right in zip(weights["blinkLeft"], weights["blinkRight"])]

    frames = [round(time * 30) for time in times[::step]]
    assert frames == list(range(len(frames)))

    morphs = {}
    for key in motion["morphs"]:
        morphs.setdefault(key["morphName"], []).append([key["frameNum"], key["weight"]])
    played = {name: [sample(keys, frame) for frame in frames] for name, keys in morphs.items()}

    bone = motion["motions"] or [{"frameNum": 0, "rotation": [0, 0, 0, 1]}]
    parts = [[[key["frameNum"], key["rotation"][i]] for key in bone] for i in range(4)]
    head = [[sample(part, frame) for part in parts] for frame in frames]
    misses = worst_weight(played, expected), worst_turn(head, angles)

    print("weights within %.4f, head within %.4f rad" % misses)
    assert motion["metadata"]["name"] == "ミク"
    assert {key["boneName"] for key in motion["motions"]} == (set() if source.is_cues else {"頭"})
    assert misses[0] <= source.epsilon and misses[1] <= TURN_EPSILON
