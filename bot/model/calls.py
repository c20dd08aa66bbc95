"""An action and its arguments as plain data, which a button or a request can keep for days."""

import json
from dataclasses import field
from typing import Any

from bot.rules.values import plain_value, replace


@plain_value
class Call:
    action: str
    arguments: dict[str, Any] = field(default_factory=dict)

    def encode(self) -> str:
        return self.action + json.dumps(self.arguments, separators=(",", ":"))

    @staticmethod
    def decode(encoded: str) -> "Call":
        action, brace, rest = encoded.partition("{")
        return Call(action=action, arguments=json.loads(brace + rest or "{}"))

    def given(self, arguments: dict[str, Any]) -> "Call":
        return replace(self, arguments=self.arguments | arguments)
