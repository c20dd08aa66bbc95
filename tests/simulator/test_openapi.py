import json

from tests import openapi
from tests.simulator.toy import error_code

SCHEMA = {
    "paths": {
        "/channels/{channel_id}/messages": {
            "post": {
                "requestBody": {
                    "content": {
                        "application/json": {"schema": {"$ref": "#/components/schemas/Post"}}
                    }
                }
            }
        }
    },
    "components": {
        "schemas": {"SnowflakeType": {}, "Post": {"properties": {"content": {"maxLength": 3}}}}
    },
}


async def test_the_named_schema_judges_each_request(standin, general, tmp_path, monkeypatch):
    (tmp_path / "schema.json").write_text(json.dumps(SCHEMA))
    monkeypatch.setenv("DISCORD_OPENAPI", str(tmp_path / "schema.json"))
    openapi.attach(standin)
    short = await general.send("abc")
    assert await error_code(general.send("abcd")) == 50035
    assert await error_code(short.pin()) == 50035
    too_long, no_route = standin.mistakes
    assert "$.content" in too_long
    assert "has no PUT" in no_route
