"""The far end of each link, from its documented behaviour. None has been compared with the real device."""
