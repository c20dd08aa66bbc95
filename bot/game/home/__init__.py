"""The screens that lead to every other feature, and the ways on from a refusal."""
