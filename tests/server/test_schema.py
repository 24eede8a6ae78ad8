import os
import subprocess
import sys
from pathlib import Path

from tests.server.serving import serving

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_generated_requests_get_described_answers(own_base, models, tmp_path):
    """FAHRAS_FUZZ sets the examples for each route, and adds the boundary cases and sequences of calls."""
    examples = os.environ.get("FAHRAS_FUZZ")
    phases = "examples,coverage,fuzzing,stateful" if examples else "fuzzing"
    options = f"--seed 1 --max-examples {examples or 3} --phases {phases} --checks {CHECKS} --suppress-health-check all"
    served = ("--model", models / "desks", "--model", models / "sections", "--allow-learn")
    with serving("--kb", own_base(), "--index", tmp_path / "index", *served) as server:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}openapi.json", *options.split()]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
        print(result.stdout, result.stderr, server.log)
    assert result.returncode == 0
