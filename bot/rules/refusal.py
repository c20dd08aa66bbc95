"""The one exception that reaches users."""


class Refusal(Exception):
    """A request that can't be carried out. It saves nothing, and names the cause and next step."""


def check_range(what: str, number: int, low: int, high: int) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {number:,}.")
    return number
