"""Giving a text one class, learnt from labelled examples."""
