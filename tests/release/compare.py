"""What a checkout has broken, given two listings from record.py. Additions break nothing."""


def broken(released, today):
    return [
        f"{section}: {key}: {fault}"
        for section, entries in released.items()
        for key, was in entries.items()
        for fault in faults(was, today[section].get(key, "missing"))
    ]


def faults(was, now):
    if isinstance(now, str) and now.startswith("missing"):
        return [now]
    if isinstance(was, list) and isinstance(now, list):
        change = f"was ({', '.join(was)}), is ({', '.join(now)})"
        return [f"{'; '.join(found)}: {change}"] if (found := list(signature_faults(was, now))) else []
    return [f"was {was}, is {now or 'something else'}"] if was and was != now else []


def signature_faults(was, now):
    (old_order, old), (new_order, new) = parsed(was), parsed(now)
    for name, default in old.items():
        if name not in new:
            yield f"{name} is gone"
        elif name in old_order and new_order[old_order.index(name) :][:1] != [name]:
            yield f"{name} has moved"
        elif default and default != new[name]:
            yield f"{name} has another default"
    for name, default in new.items():
        if name not in old and not default and not name.startswith("*"):
            yield f"{name} is new and has no default"


def parsed(signature):
    """The names that may be given by position, and every name with its default."""
    order, defaults, by_position = [], {}, True
    for part in signature:
        name, _, default = part.partition("=")
        if name != "*":
            defaults[name] = default
            order += [name] if by_position and name != "**kwargs" else []
        by_position &= not name.startswith("*")
    return order, defaults
