"""Play now: tables for strangers, with computers in the seats that nobody comes for."""
