"""A stand-in for a model, for benchmarks: it answers at once with the user's own words."""

import sys

import uvicorn
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    request = await Request(scope, receive).json()
    message = {"role": "assistant", "content": request["messages"][-1]["content"]}
    completion = {
        "id": "echo",
        "object": "chat.completion",
        "created": 1,
        "model": "echo",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
    }
    await JSONResponse(completion)(scope, receive, send)


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]), lifespan="off", ws="none", log_level="error")
