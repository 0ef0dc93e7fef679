"""Changes a part of moto."""


def replace(owner: object, name: str, replacement: object) -> None:
    """Fails loudly on a version of moto that has moved what we replace."""
    getattr(owner, name)
    setattr(owner, name, replacement)
