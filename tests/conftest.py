import random

import pytest
from hypothesis import HealthCheck, settings
from support import ENGINES, backend_for, open_curve

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture
def E(request):
    return open_curve(*request.param)


@pytest.fixture(params=ENGINES)
def backend(request):
    with backend_for(request.param) as name:
        yield name


@pytest.fixture
def rng():
    return random.Random(1)
