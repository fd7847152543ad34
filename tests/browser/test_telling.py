"""What a director says reaches phones, the projector, a chat and another site."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, sign_in

# As on a hall's plain HTTP. What is copied the old way is noted.
NO_CLIPBOARD = """
    delete Navigator.prototype.clipboard;
    document.addEventListener("copy", ({ target }) => {
        window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
    });
"""


def test_announcing_copying_and_embedding(site, new_page):
    api = site.client(site.add_user("herald"))
    club = api.post("clubs/", json={"name": "Criers"}).json()["id"]
    event = api.post("tournaments/", json={"club": club, "name": "Autumn cup", "format": "swiss"}).json()
    route = f"tournaments/{event['id']}/"
    api.post(f"{route}import/", json={"text": "\n".join(f"Ann {n} & Bo {n}" for n in range(30))})
    api.post(f"{route}rounds/", json={"number": 1})
    address = site.url + event["url"]

    phone = new_page(phone=True)
    phone.add_init_script(NO_CLIPBOARD)
    phone.goto(address)
    phone.get_by_role("link", name="Copy as text").click()
    expect(phone.get_by_role("dialog")).to_contain_text("Copied.")
    assert "Table 1: Ann 0 & Bo 0 against Ann 15 & Bo 15" in phone.evaluate("copied")
    phone.get_by_role("button", name="Close").click()

    projector = new_page()
    projector.goto(f"{address}projector/")
    desk = new_page()
    sign_in(desk, site, "herald")
    desk.goto(f"{address}desk/")
    desk.get_by_text("Tell everyone").click()
    desk.get_by_label("Announcement", exact=True).fill("Tea is served")
    desk.get_by_role("button", name="Announce").click()
    expect(projector.locator(".announcement")).to_contain_text("Tea is served")
    expect(phone.locator(".summons")).to_be_in_viewport()
    assert_accessible(phone)
    desk.get_by_role("button", name="Take down").click()
    expect(phone.get_by_text("Tea is served")).to_have_count(0)

    desk.goto(f"{address}standings/")
    snippet = desk.locator("#snippet").input_value()
    other_site = site.url.replace("127.0.0.1", "localhost") + "/healthz"
    projector.route(other_site, lambda asked: asked.fulfill(body=snippet, content_type="text/html"))
    projector.context.grant_permissions(["local-network-access"])
    projector.goto(other_site)
    frame = projector.frame_locator("iframe")
    expect(frame.locator("tbody tr")).to_have_count(30)
    api.patch(route, json={"name": "Winter cup"})
    expect(frame.get_by_role("heading")).to_contain_text("Winter cup")
