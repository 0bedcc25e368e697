"""Every provider's finish reasons, reduced to those that `Client.generate` promises."""

from agent.models.faults import GARBLED, Outage

_SPELLINGS = {
    "tool_calls": "tool_calls tool_call tool_use function_call",
    "length": "length max_tokens max_output_tokens model_length model_context_window_exceeded",
    "content_filter": """
        content_filter safety recitation prohibited_content sensitive refusal blocklist spii language
        escalation image_safety image_prohibited_content image_recitation
    """,
    "garbled": "malformed_function_call unexpected_tool_call schema_enforcement_failed",
    None: """
        error abort network_error insufficient_system_resource failed cancelled incomplete pause_turn other
        malformed_response missing_thought_signature too_many_tool_calls
    """,
}
_REASONS = {spelling: reason for reason, spellings in _SPELLINGS.items() for spelling in spellings.split()}


def finish_reason(given: str | None, *, has_calls: bool) -> str | None:
    """None if the answer was cut off. An unknown reason is a normal end, which has many names."""
    reason = _REASONS.get(given.lower(), "stop") if given else None
    if reason == "garbled":
        raise Outage(GARBLED)
    return "tool_calls" if has_calls and reason == "stop" else reason
