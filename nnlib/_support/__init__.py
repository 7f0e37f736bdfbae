"""Checks and bookkeeping around the maths. Nothing that a lesson teaches is in here.

Nothing here imports a network or a layer, so those are typed as `Any`.
"""
