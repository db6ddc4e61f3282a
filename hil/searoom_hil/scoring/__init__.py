"""Judges an episode from simulator truth alone. It shares no rule logic with the runtime."""
