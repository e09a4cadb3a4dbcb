"""The Cubism framework in pixi-live2d-display plays our motions."""

import math

import pytest

EVENT = 'あ "b": #c'
MOUTH = {
    "jawopen": 1 / 0.6, "mouthclose": -1 / 0.6, "mouthfunnel": 0.2, "mouthlowerdownleft": 0.15,
    "mouthlowerdownright": 0.15, "mouthpressleft": -0.2, "mouthpressright": -0.2,
}


@pytest.mark.parametrize("args", [[], ["--coarticulate"]], ids=["stepped", "coarticulated"])
def test_parameters_follow_the_sampler(source, node, args):
    times, columns = source.sample("--retarget=arkit", *args)
    units = {name.lower(): column for name, column in columns.items()}
    file = source.export("a.motion3.json", f"--event=1={EVENT}", *args)
    played = node("play-live2d.js", file=file, times=times)
    sums = [sum(MOUTH[name] * units[name][i] for name in MOUTH.keys() & units.keys())
            for i in range(len(times))]

    assert played["events"] == [EVENT]
    assert played["values"]["ParamMouthOpenY"] == pytest.approx(
        [min(max(each, 0), 1) for each in sums], abs=source.epsilon)
    if not source.is_cues:
        assert played["values"]["ParamEyeLOpen"] == pytest.approx(
            [1 - blink for blink in units["eyeblinkleft"]], abs=source.epsilon)
        assert played["values"]["ParamAngleX"] == pytest.approx(
            [math.degrees(yaw) for yaw in units["headyaw"]], abs=0.26)
