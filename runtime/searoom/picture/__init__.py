"""Own ship, the targets and the route at one instant, in a north-east frame centred on own ship."""
