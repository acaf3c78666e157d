"""Runs and judges a program that has none of velahome's commands. See docs/any-agent.md."""

# These words are part of the evidence's format: a stored statement is compared with them.
NO_AUDIT = (
    "This run has no audit, and proves less than an audit does. It shows what the program printed "
    "and what it told the model. It does not show that a tool ran or that a device changed."
)
