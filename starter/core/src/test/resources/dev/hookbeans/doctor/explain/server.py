"""An MCP server with two tools, whose one answer suits every request."""
import json, sys

for line in sys.stdin:
    m = json.loads(line)
    tools = [{"name": n, "inputSchema": {"type": "object"}} for n in ("get", "put")]
    result = {
        "protocolVersion": "2024-11-05",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "s", "version": "1"},
        "tools": tools,
        "content": [],
    }
    if "id" in m:
        print(json.dumps({"jsonrpc": "2.0", "id": m["id"], "result": result}), flush=True)
