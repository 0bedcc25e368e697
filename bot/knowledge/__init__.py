"""The operator's documents: folders, files and sites that are searched like an archive.

`library` keeps the index in step with them. `folder` and `site` read the two kinds of source, and `sections`
splits what they have read. `markup` parses Markdown for both, within a limit.
"""
