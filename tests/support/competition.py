"""Running a bot competition through the API."""

import contextlib
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from bots.models import Upload, Version
from bots.runner import BuiltIn
from bots.uploads import Source
from core.models import Job
from tests.support.events import Night
from tournaments.models import Tournament
from tournaments.services import submissions


def _named_in_its_source(version):
    if version.bot.built_in:
        return contextlib.nullcontext(BuiltIn(version.bot.name))
    upload = Upload.objects.get(version=version)
    text = Source.unpack(bytes(upload.archive), upload.entry).files[upload.entry].decode()
    return contextlib.nullcontext(BuiltIn(text.split()[0]))


class Contest(Night):
    def __init__(self, api, make_user, director, run_jobs):
        super().__init__(api(director), run_jobs)
        self.api, self.make_user = api, make_user
        self.users = {}
        self.send("patch", f"clubs/{self.club}/", {"is_public": True})

    def without_sandboxes(self, monkeypatch):
        """A source's first word then names the built-in bot that plays for it."""
        monkeypatch.setattr("tournaments.services.series.unpacked", _named_in_its_source)
        return self

    def begin(self, format="round_robin", **settings):
        deadline = (timezone.now() + timedelta(hours=1)).isoformat()
        # In the first deal, someone may go out before a faulty bot has had a turn.
        usual = {"venue": "bots", "starts_at": deadline, "series_matches": 2, "rules": {"deals": [5]}}
        return self.open(format, 0, **{**usual, **settings})

    def user(self, name):
        if name not in self.users:
            self.users[name] = self.make_user(name)
        return self.users[name]

    def ask(self, name, route):
        return self.api(self.user(name)).get(f"/api/v1/tournaments/{self.id}/{route}")

    def submit(self, author, source="greedy", status=201, verdict="accepted", filename="bot.py", **fields):
        """With a `verdict`, that is how its check goes."""
        body = source if isinstance(source, bytes | None) else source.encode()
        upload = {"source": SimpleUploadedFile(filename, body)} if body else {}
        answer = self.api(self.user(author)).post(
            f"/api/v1/tournaments/{self.id}/submissions/", {**upload, **fields}, format="multipart"
        )
        assert answer.status_code == status, answer.content
        if verdict and status == 201:
            self.check(verdict)
        return answer.json()

    def check(self, verdict):
        Version.objects.filter(status="checking").update(
            status=verdict, reason="It crashed.", report="line 7"
        )
        Job.objects.filter(kind="check_version").delete()
        submissions.take_all_verdicts()

    def pass_deadline(self, **ago):
        Tournament.objects.filter(pk=self.id).update(
            starts_at=timezone.now() - timedelta(**ago or {"minutes": 1})
        )

    def start(self):
        self.pass_deadline()
        self.draw(1)

    def entry(self, name):
        return [row for row in self.do("get", "entries/")["results"] if row["name"] == name][-1]

    def playing(self):
        """The id of each submission that plays."""
        return [row["id"] for row in self.do("get", "submissions/")["results"] if row["plays"]]

    def series(self, pairing):
        return self.send("get", f"matches/{pairing['id']}/series/")["results"]
