"""CSV, TSV and workbooks, in and out."""
