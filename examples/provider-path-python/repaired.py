from pathlib import Path

from pulumi.dynamic import Resource

from seed import SeedProvider


class Seed(Resource):
    pass


Seed(SeedProvider(Path("sql/seed.sql")), "seed", {})
