"""The operator's documents: folders, files and sites that are searched like an archive.

`library` keeps the index in step with them. `folder` and `site` read the two kinds of source, `formats`
makes a page of each text, and `sections` splits it.
"""
