from pathlib import Path

from pulumi.dynamic import Resource

from seed import SeedProvider

Resource(SeedProvider(Path("sql/seed.sql").resolve()), "seed", {})
