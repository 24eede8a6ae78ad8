"""What a sense is like, as far as its neighbours matter. Plain bits, because arithmetic on flags is slow."""

ORDINARY = 1
"""Everyday words."""
PROPER = 2
ADJECTIVE = 4
PERSONAL = 8
IMPERSONAL = 16
FULL = 32
"""A whole name of several words."""
UNTITLED = 64
"""Any name but the title."""
HOMOGRAPH = 128
"""An everyday word as the name of a person, place or work: نجد، مالي، صور."""
OPENING_PART = 256
CLOSING_PART = 512
ADJECTIVAL = 1024
"""A homograph that may be an adjective: دعم مالي."""
NAMED = 2048
"""A person, place, body, work or event, and not a topic."""
ANY = ORDINARY | PROPER | ADJECTIVE
