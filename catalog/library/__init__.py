"""Packs as a site stores them: releases that never change, and their pictures."""
