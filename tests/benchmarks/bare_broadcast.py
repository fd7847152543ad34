"""The least that an ASGI broadcast can do: a POST's body goes to every socket."""

sockets = set()


async def application(scope, receive, send):
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.accept"})
        sockets.add(send)
        await receive()
        sockets.discard(send)
    elif scope["type"] == "http":
        message = {"type": "websocket.send", "text": (await receive())["body"].decode()}
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        for socket in list(sockets):
            await socket(message)
