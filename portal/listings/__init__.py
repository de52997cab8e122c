"""What the statistics pages and the solo boards share: tables, filters and player search."""
