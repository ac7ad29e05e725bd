"""Plain dataclasses in; PDFs, PNGs and HTML out. Only `compose` knows of games, and nothing of the database.

What to print:  content (cards), documents (sheets and books), images (art)
How:            settings, cache
Results:        printer (PDF), pictures (PNG), calibration, browser (HTML), icons, fonts, errors

The other modules are the machinery behind these.
"""
