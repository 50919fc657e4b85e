"""Turns an exception into the text of the protocol."""


def error_text(error: BaseException) -> str:
    """Returns what a user would read in a traceback: each message, the outermost first."""
    text = ""
    for message in _messages(error, set()):
        # Many wrappers repeat their cause's message.
        if message not in text:
            text += f": {message}" if text else message
    return text


def _messages(error: BaseException | None, seen: set[int]) -> list[str]:
    if error is None or id(error) in seen:
        return []
    seen.add(id(error))
    # Never empty, which would read as success.
    messages = [str(error) or type(error).__name__]
    if isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            messages += _messages(member, seen)
    shown = error.__cause__ if error.__suppress_context__ else error.__context__
    return messages + _messages(shown, seen)
