"""Chart files, as polygons in longitude and latitude."""
