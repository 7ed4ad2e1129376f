from pulumi.dynamic import CreateResult, ResourceProvider


class SeedProvider(ResourceProvider):
    def __init__(self, script):
        self.script = script

    def create(self, props):
        return CreateResult("seed", {"statements": self.script.read_text().count(";")})
