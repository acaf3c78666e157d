"""Imports and includes point one way, as docs/architecture.md says."""

import ast
import re

import pytest

from support import ROOT

# From the top down. A part may use itself, and the parts on later lines.
HOST = """
    __init__ __main__ pytest_plugin
    cli
    gate
    evaluation
