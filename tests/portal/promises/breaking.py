"""Finds the changes to an OpenAPI schema that would break a client of the older one."""

import math

LEAST, MOST = ("minimum", "minLength", "minItems"), ("maximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    found = []
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            where, after = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            faults = ["is gone"] if after is None else Comparison(old, new).operation(before, after)
            found += [f"{where}: {fault}" for fault in faults]
    return found


class Comparison:
    """A server may take more than it did, and promise more. It may not take or promise less."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def operation(self, before, after):
        if any(way not in after.get("security", [{}]) for way in before.get("security", [{}])):
            yield "a way to authenticate is gone"
        yield from self.shape(_parameters(before), _parameters(after), "parameters", sent=True)
        body, new_body = before.get("requestBody", {}), after.get("requestBody", {})
        if new_body.get("required") and not body.get("required"):
            yield "a body is now required"
        yield from self.contents(body, new_body, "request", sent=True)
        for status, answer in before["responses"].items():
            if status in after["responses"]:
                yield from self.contents(answer, after["responses"][status], status, sent=False)
            elif status.startswith("2"):
                yield f"{status} is gone"

    def contents(self, before, after, where, sent):
        for kind, content in before.get("content", {}).items():
            if kind in after.get("content", {}):
                yield from self.shape(
                    content["schema"], after["content"][kind]["schema"], where, sent
                )
            else:
                yield f"{where} as {kind} is gone"

    def shape(self, before, after, where, sent):
        before, after = _flat(before, self.old), _flat(after, self.new)
        narrow, wide = (before, after) if sent else (after, before)
        if "type" in wide and narrow.get("type") != wide["type"]:
            yield f"{where} has another type"
            return
        if narrow.get("nullable") and "type" in wide and not wide.get("nullable"):
            yield f"{where} changed whether it may be null"
        if before.get("format") != after.get("format") and "format" in wide:
            yield f"{where} has another format"
        for name in sorted({*wide.get("required", ())} - {*narrow.get("required", ())}):
            yield f"{where}.{name} is {'now required' if sent else 'no longer promised'}"
        if sent:
            yield from (f"{where} has a tighter {rule}" for rule in _tightened(before, after))
        for name, field in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                yield from self.shape(field, after["properties"][name], f"{where}.{name}", sent)
            else:
                yield f"{where}.{name} is gone"
        for part in ("items", "additionalProperties"):
            if isinstance(before.get(part), dict):
                inner = after[part] if isinstance(after.get(part), dict) else {}
                yield from self.shape(before[part], inner, f"{where}[]", sent)


def _parameters(operation):
    named = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _flat(shape, document):
    """Without references. The generator uses allOf and oneOf only to wrap one, or to join enums."""
    if "$ref" in shape:
        return _flat(document["components"]["schemas"][shape["$ref"].split("/")[-1]], document)
    parts = [_flat(part, document) for part in shape.get("allOf", []) + shape.get("oneOf", [])]
    flat = {key: value for part in [*parts, shape] for key, value in part.items()}
    if "enum" in flat:
        flat["enum"] = [value for part in [*parts, shape] for value in part.get("enum", [])]
    return flat


def _tightened(before, after):
    yield from (r for r in LEAST if after.get(r, -math.inf) > before.get(r, -math.inf))
    yield from (r for r in MOST if after.get(r, math.inf) < before.get(r, math.inf))
    if "pattern" in after and after["pattern"] != before.get("pattern"):
        yield "pattern"
    if "enum" in after and not ("enum" in before and {*before["enum"]} <= {*after["enum"]}):
        yield "enum"
