"""The felt cast: toys described in `toys/`, sewn from `kit/`, moved by `motion/`."""
