"""Running a tournament through the API."""

WIN = [[0, 45], [60, 0], [0, 100], [0, 25], [0, 80]]
LOSS = [deal[::-1] for deal in WIN]
TIE = [[0, 50], [50, 0], [20, 20], [0, 10], [10, 0]]


class Night:
    def __init__(self, client, run_jobs):
        self.client, self.run_jobs = client, run_jobs
        self.club = self.send("post", "clubs/", {"name": "Club"})["id"]

    def send(self, method, route, body=None, status=None):
        answer = getattr(self.client, method)(f"/api/v1/{route}", body or {})
        assert answer.status_code == status if status else answer.status_code < 300, answer.content
        return answer.json() if answer.content else None

    def do(self, method, route, body=None, status=None):
        return self.send(method, f"tournaments/{self.id}/{route}", body, status)

    def open(self, format, size, **settings):
        self.id = self.send(
            "post", "tournaments/", {"club": self.club, "name": "Night", "format": format, **settings}
        )["id"]
        players = 1 if format == "mixer" else 2
        self.entries = [self.enter(*(f"{side}{n}" for side in "AB"[:players])) for n in range(size)]
        return self

    def enter(self, *players):
        return self.do("post", "entries/", {"players": players})["id"]

    def draw(self, number, status=None, **options):
        return self.do("post", "rounds/", {"number": number, **options}, status)

    def matches(self, **wanted):
        rows = self.do("get", "matches/?page_size=1000")["results"]
        return [row for row in rows if all(row[key] == value for key, value in wanted.items())]

    def result(self, match, deals=WIN, status=None, **options):
        answer = self.send("put", f"matches/{match['id']}/result/", {"deals": deals, **options}, status)
        self.run_jobs()
        return answer

    def finish_round(self):
        for match in self.matches(status="ready"):
            self.result(match, WIN if min(match["sides"][0]) < min(match["sides"][1]) else LOSS)

    def withdraw(self, entry):
        self.do("patch", f"entries/{entry}/", {"status": "withdrawn"})

    @property
    def status(self):
        return self.do("get", "")["status"]

    @property
    def standings(self):
        return self.do("get", "standings/")["results"]
