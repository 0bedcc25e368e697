"""Finds discussions and documents. Begin with `pipeline`, which joins the steps."""
