"""Reports, and what moderators did about them."""

from tests.release.making import backstage


def moderate(people, site):
    """Gives the questions to record."""
    ann = people["ann"]
    for name in ("rude", "loud"):
        site.add_user(name)
    backstage.add_seldom_rows(site, "loud")
    ann.post("users/bob/moderator/", reason="He offered.")
    people["cy"].post("reports/", user="rude", reason="Insults at table 3")
    people["cy"].post("reports/", name="loud", reason="Look at the name")
    people["dee"].post("reports/", user="loud", reason="Not dealt with yet")
    people["cy"].post("users/rude/block/")
    people["bob"].post("users/rude/suspension/", reason="Insults")
    mute = people["bob"].post("moderation/acts/", user="loud", action="mute", reason="Shouting")
    ann.post(f"moderation/acts/{mute['id']}/undo/", reason="A mistake")
    people["bob"].post("moderation/acts/", user="loud", action="rename", name="Lou")
    ann.post("moderation/invitations/", note="For the newcomer")
    return ["bob reports/", "bob moderation/acts/", "cy me/blocks/"]
