"""The tables on the statistics pages: their columns, links and formats."""
