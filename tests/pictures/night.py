"""A Swiss in its second round: the desk, and one table's score sheet on a phone."""

import random
from urllib.parse import urlsplit

from tests.support.server import wait_for

PAIRS = """
Ann Lee & Bo Ng
Cy Park & Di Rossi
Eve Adams & Finn Byrne
Gus Hall & Hana Sato
Ivy Cole & Jo Smith
Kit Moss & Lena Voss
Max Reed & Nia Okoye
Omar Aziz & Pia Lund
Rosa Vega & Sam Wood
Tess Quinn & Uli Bauer
Vic Marsh & Wen Li
Yara Diaz & Zoe Hart
"""


def enter_results(client, matches, chance):
    for match in matches:
        card = [chance.sample([0, 5 * chance.randint(3, 24)], 2) for _ in range(5)]
        client.put(f"matches/{match['id']}/result/", json={"deals": card}).raise_for_status()


def draw(client, event, number):
    wait_for(lambda: client.post(f"{event}rounds/", json={"number": number}).is_success, "the draw")
    matches = client.get(f"{event}matches/").json()["results"]
    return [match for match in matches if match["round"] == number]


def take(site, camera):
    client, chance = site.client(site.add_user("Margaret")), random.Random(1)
    club = client.post("clubs/", json={"name": "Village Hall"}).json()["id"]
    settings = {"club": club, "name": "Autumn cup", "format": "swiss", "venue": "in_person", "rounds": 4}
    event = f"tournaments/{client.post('tournaments/', json=settings).json()['id']}/"
    client.post(f"{event}import/", json={"text": PAIRS}).raise_for_status()
    enter_results(client, draw(client, event, 1), chance)
    enter_results(client, draw(client, event, 2)[3:], chance)
    client.post(f"{event}timer/", json={"action": "start", "minutes": 25}).raise_for_status()
    camera.take(camera.open(f"{site.url}/{event}desk/", "Margaret"), "desk")

    link = client.get(f"{event}links/").json()["results"][0]["url"]
    sheet = camera.open(site.url + urlsplit(link).path, phone=True)
    for box, points in [("d0t1", "45"), ("d1t0", "60"), ("d2t1", "85")]:
        sheet.fill(f"[name={box}]", points)
    sheet.evaluate("document.activeElement.blur(); scrollTo({top: 0, behavior: 'instant'})")
    camera.take(sheet, "score-sheet")
