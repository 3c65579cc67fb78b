from support import open_curve

from pbctool.lab import trace, variants


def operations(call, *arguments, stage, **options):
    steps = trace(lambda: call(*arguments, **options))
    return [step.operation for step in steps if step.stage == stage]


def test_a_variant_reports_its_own_loop():
    E = open_curve("toy-ss3", "reference")
    P = E.G1.generator
    miller = operations(variants.get("pairing/deterministic"), E, P, P, stage="miller")
    assert miller == ["double", "add"] * 4  # r = 31
    for coordinates in "affine", "jacobian":
        multiply = variants.get("multiply/binary")
        steps = operations(multiply, P, 5, stage="scalar_mul", coordinates=coordinates)
        assert steps == ["double", "add", "double", "double", "add"]
