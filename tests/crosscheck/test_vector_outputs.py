"""The PARI/GP script and the C header, run for real."""

import shutil
import subprocess
from dataclasses import replace

import pytest
from support import TOYS, VECTORS, open_curve

from pbctool.crosscheck import Layout, vectors

needs_gp = pytest.mark.skipif(not shutil.which("gp"), reason="PARI/GP is not installed")
HOSTILE = '"); print("PWNED"); \\\\ */ ??/\n#error é\0' + "7 {\\"
NOT_IN_GP = ("bls.", "ibe.", "blind.", "joux.", "hash.g1", "hash.g2", "hash.kdf", "hash.frame")
LARGE = ["pair", "g1.decode", "g2.decode", "gt.encode", "hash.gt"]


def run_gp(made, tmp_path):
    made.save(tmp_path / "check.gp")
    command = ["gp", "-q", "-f", tmp_path / "check.gp"]
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=600)


def assert_gp_agrees(made, tmp_path):
    done = run_gp(made, tmp_path)
    skipped = sum(case.op.startswith(NOT_IN_GP) for case in made.cases)
    verdict = f"OK: {len(made.cases) - skipped} cases agree, 0 differ, {skipped} skipped"
    assert (done.returncode, done.stdout.splitlines()[-1:], done.stderr) == (0, [verdict], "")


@needs_gp
@pytest.mark.parametrize("name", TOYS)
def test_gp_agrees_on_every_toy_curve(name, tmp_path):
    assert_gp_agrees(vectors.make(open_curve(name), seed=1), tmp_path)


@needs_gp
def test_gp_agrees_with_the_committed_sample(tmp_path):
    assert_gp_agrees(vectors.load(VECTORS / "sample-vectors-v1.json"), tmp_path)


@needs_gp
@pytest.mark.slow
@pytest.mark.parametrize("name", ["ss3-79", "ssp-512", "bls12-381", "kss18-508", "bls24-629"])
def test_gp_agrees_on_real_curves(name, tmp_path):
    E = open_curve(name)
    only = [op for op in LARGE if op in vectors.operations(E)]
    made = vectors.make(E, count=1, only=only)
    if E.k > 12:
        chosen = made.cases[0], *(c for c in made.cases if c.op == "pair" and c.label == "random")
    else:
        chosen = [c for c in made.cases if c.label == "random" or c.op.endswith("decode")]
    assert_gp_agrees(replace(made, cases=tuple(chosen)), tmp_path)


@needs_gp
def test_gp_agrees_in_a_foreign_convention(tmp_path):
    layout = Layout(basis="flat", montgomery=16, byte_order="little").to_dict()
    convention = {"kind": "tate", "power": -3, "layout": layout}
    assert_gp_agrees(vectors.make(open_curve("toy-bls12"), convention=convention), tmp_path)


def corrupted(value):
    if isinstance(value, str):
        return True
    if isinstance(value, int):
        return value ^ 1
    return (*value[:-1], value[-1] + 1000) if isinstance(value, tuple) and value else b"\x07"


@needs_gp
def test_gp_fails_on_one_corrupted_value(tmp_path):
    made = vectors.make(open_curve("toy-bn"), only="pair")
    first, *rest = made.cases
    wrong = replace(first, output=(first.output[0] ^ 1, *first.output[1:]), label=HOSTILE)
    done = run_gp(replace(made, cases=(wrong, *rest)), tmp_path)
    assert done.returncode == 1 and ", 1 differ" in done.stdout and not done.stderr
    assert done.stdout.startswith('pair, case 1 ("); print("PWNED");')


@needs_gp
def test_gp_notices_every_corrupted_value(tmp_path):
    made = vectors.make(open_curve("toy-ss3"), count=1)
    cases = tuple(replace(case, output=corrupted(case.output)) for case in made.cases)
    done = run_gp(replace(made, cases=cases), tmp_path)
    assert done.returncode == 1 and "FAILED: 0 cases agree" in done.stdout


PROGRAM = r"""
#include <stdio.h>
#include "vectors.h"

static void show(pbctool_value v) {
    for (size_t i = 0; i < v.count * v.size; i++)
        printf("%s%02x", i % v.size ? "" : " ", v.bytes[i]);
    printf(";");
}

int main(void) {
    for (size_t i = 0; i < PBCTOOL_CASE_COUNT; i++) {
        const pbctool_case *c = &pbctool_cases[i];
        printf("%s;%d;", c->op, (int)c->outcome);
        for (size_t j = 0; j < c->input_count; j++) show(c->in[j]);
        show(c->out);
        printf("\n");
    }
    fputs(pbctool_cases[0].label, stderr);
    return 0;
}
"""


@pytest.mark.parametrize("compiler", ["gcc -std=c99", "clang -std=c99", "g++ -xc++ -std=c++11"])
def test_a_c_program_reads_the_same_values(compiler, tmp_path):
    if not shutil.which(compiler.split()[0]):
        pytest.skip(f"{compiler} is not installed")
    made = vectors.make(open_curve("ss3-79"), count=1, only="g1,field.trace,bls.min_pk")
    made = replace(made, cases=(replace(made.cases[0], label=HOSTILE), *made.cases[1:]))
    made.save(tmp_path / "vectors.h")
    (tmp_path / "main.c").write_text(PROGRAM)
    flags = "-Wall -Wextra -Werror -pedantic main.c -o main"
    subprocess.run(f"{compiler} {flags}".split(), cwd=tmp_path, check=True)
    done = subprocess.run([tmp_path / "main"], capture_output=True, encoding="utf-8", check=True)
    assert done.stderr == HOSTILE.split("\0")[0]
    for case, line in zip(made.cases, done.stdout.splitlines(), strict=True):
        op, outcome, *values, _ = line.split(";")
        rejected = case.output == "rejected"
        assert (op, int(outcome)) == (case.op, rejected)
        wanted = [*case.inputs.values(), () if rejected else case.output]
        assert [[int(n, 16) for n in value.split()] for value in values] == [
            [value] if isinstance(value, int) else list(value) for value in wanted
        ]
