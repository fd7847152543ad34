from typing import Any

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from accounts.models import ApiToken, User
from accounts.services.names import check_operators_username
from core.text import is_storable
from deploy.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Makes an account and prints its API token as the last line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--password", required=True)
        parser.add_argument("--admin", action="store_true", help="Makes it an administrator of the site.")

    def handle(self, *args: Any, name: str, password: str, admin: bool, **options: Any) -> None:
        if not password or not is_storable(password):
            raise CommandError("The password may not be empty, and must be UTF-8.")
        self.migrate()
        try:
            get_adapter().clean_username(name, shallow=True)
        except ValidationError as error:
            raise CommandError(f"That name cannot be used. {error.messages[0]}") from None
        if User.objects.filter(username__iexact=name).exists():
            raise CommandError(f"There is already an account named {name}.")
        alike = check_operators_username(name)
        if alike:
            self.say(f"Note: {name} looks like what the account {alike.username} is called.")
        user = User(username=name, is_staff=admin, is_superuser=admin)
        user.set_password(password)
        user.save()
        self.say(f"Made the account {name}. Its API token is:\n{ApiToken.issue(user, 'adduser')}")
