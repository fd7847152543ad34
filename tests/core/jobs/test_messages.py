import threading

from kombu import Producer

from core.jobs import messages


def test_a_broker_that_hangs_and_fails_holds_up_no_sender_and_is_used_again(monkeypatch, caplog):
    hanging = threading.Event()
    let_go = threading.Event()
    delivered = []

    def publish(self, body, **options):
        [number] = body[0]
        if number < 2:
            hanging.set()
            let_go.wait(30)
            raise ConnectionError("down")
        delivered.append(number)

    monkeypatch.setattr(Producer, "publish", publish)
    monkeypatch.setattr(messages, "MOST_UNSENT", 3)
    monkeypatch.setattr(messages, "EXIT_SECONDS", 30)
    outbox = messages.Outbox()
    outbox.put("errand", [0], "live")
    assert hanging.wait(30)
    for number in range(1, 100):
        outbox.put("errand", [number], "live")
    let_go.set()
    outbox.close()
    assert delivered == [2, 3]
    assert caplog.text.count("takes no messages") == 1
