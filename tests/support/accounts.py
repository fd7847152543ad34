def make_tokens(site, names):
    """Accounts with no password, made in one go. Gives their tokens."""
    code = f"""
from accounts.models import ApiToken, User
for name in {list(names)!r}:
    print(ApiToken.issue(User.objects.create(username=name), "test"))
"""
    return site.python(code).split()
