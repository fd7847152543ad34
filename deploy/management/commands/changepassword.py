"""Django's `changepassword`, which here also revokes the account's tokens."""

import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User
from accounts.services.account import revoke_tokens


class Command(changepassword.Command):
    """Resets a password from the operator's terminal."""

    help = "Changes an account's password, and revokes its API tokens."

    def add_arguments(self, parser: Any) -> None:
        """Django's arguments, and a way to keep the tokens."""
        super().add_arguments(parser)
        parser.add_argument("--keep-tokens", action="store_true", help="Leaves its API tokens working.")

    def handle(self, *args: Any, **options: Any) -> str:
        """Ask for the new password, and then revoke."""
        options["username"] = options["username"] or getpass.getuser()
        changed = super().handle(*args, **options)
        if options["keep_tokens"]:
            return str(changed)
        return f"{changed}\n{revoke_tokens(User.objects.get(username=options['username']))}".strip()
