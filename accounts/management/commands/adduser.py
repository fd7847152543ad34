from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from accounts.models import ApiToken, User


class Command(BaseCommand):
    help = "Makes an account and prints its API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--password", required=True)
        parser.add_argument("--admin", action="store_true")

    def handle(self, *args: Any, name: str, password: str, admin: bool, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if User.objects.filter(username__iexact=name).exists():
            raise CommandError(f"There is already an account named {name}.")
        user = User.objects.create_user(name, password=password, is_staff=admin, is_superuser=admin)
        self.stdout.write(ApiToken.issue(user, "adduser"))
