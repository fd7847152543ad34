def make_tokens(site, names, prefix=""):
    """Accounts with no password, made in one go. Gives their tokens. `names` is a list, a string or a range."""
    code = f"""
from django.db import transaction
from accounts.models import ApiToken, User
with transaction.atomic():
    for name in {names!r}:
        print(ApiToken.issue(User.objects.create(username=f"{prefix}{{name}}"), "test"))
"""
    return site.python(code).split()
