"""Entries as values, and the things in play that are made from them."""

from __future__ import annotations

from typing import Any, Protocol

from rulebrew.checker.model import Entry, Field
from rulebrew.problems import Language
from rulebrew.problems.messages import running as messages

Leaf = Any  # a state field, or a (field, key) pair for one item of a list or one row of a sheet


def field_of(leaf: Leaf) -> Any:
    return leaf[0] if type(leaf) is tuple else leaf


class Patterns(Protocol):
    def pattern(self, entry: Entry) -> Thing: ...

    def work_out(self, pattern: Thing, field: Field) -> Any: ...


class Sheet:
    """A value of `T per KIND`."""

    __slots__ = ("blank", "rows")

    def __init__(self, blank: Any, rows: dict[Entry, Any]) -> None:
        self.blank, self.rows = blank, rows

    def row(self, entry: Entry) -> Any:
        return self.rows.get(entry, self.blank)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and all(
            self.row(e) == other.row(e) for e in (*self.rows, *other.rows)
        )

    def __hash__(self) -> int:
        return hash(self.blank)


class Root:
    """What a thing that stands in play by itself shares with all that it owns."""

    __slots__ = ("label", "name", "number")

    def __init__(self, number: int, label: str, name: str | None = None) -> None:
        self.number = number
        self.label = label  # how the call reaches it: `target`, `party[2]`
        self.name = name  # of a character, as opposed to its entry


class Thing:
    """A pattern (an entry, perhaps with some values replaced), or a thing made from one.

    Only a thing has a `root`. Neither holds changing state: that is in the worlds, by thing and leaf,
    and starts as `initial` says.
    """

    __slots__ = (
        "_members",
        "_mould",
        "entry",
        "given",
        "is_touched",
        "owner",
        "path",
        "pattern",
        "patterns",
        "root",
        "values",
    )

    def __init__(
        self,
        entry: Entry,
        given: dict[Field, Any],
        patterns: Patterns,
        pattern: Thing | None = None,
        root: Root | None = None,
        path: tuple[Any, ...] = (),
        owner: Thing | None = None,
    ) -> None:
        self.owner = owner
        self.is_touched = False  # its state, or that of something it owns, has been written in some world
        self.entry = entry
        self.given = given
        self.patterns = patterns
        self.pattern = pattern or self
        self.root = root
        self.path = path  # from the root, so that like things of different roots can be read together
        self.values: dict[Field, Any] = {}
        self._members: dict[Field, dict[Any, Any]] = {}
        self._mould: Thing | None = None

    def made(self, root: Root) -> Thing:
        return Thing(self.entry, self.given, self.patterns, self.pattern, root, (self.entry.kind,))

    def _owning(self, item: Thing, field: Field, key: Any) -> Thing:
        path = (*self.path, (field, key))
        return Thing(item.entry, item.given, item.patterns, item.pattern, self.root, path, self)

    def touch(self) -> None:
        self.is_touched = True
        if self.owner:
            self.owner.touch()

    def varied(self, given: dict[Field, Any]) -> Thing:
        return Thing(self.entry, self.given | given, self.patterns)

    @property
    def mould(self) -> Thing:
        """The pattern without its starting state: what a list in state knows it by."""
        pattern = self.pattern
        if not pattern._mould:
            fixed = {field: value for field, value in pattern.given.items() if not field.is_state}
            if len(fixed) == len(pattern.given):
                pattern._mould = pattern
            else:
                pattern._mould = (
                    Thing(self.entry, fixed, self.patterns) if fixed else self.patterns.pattern(self.entry)
                )
        return pattern._mould

    def value(self, field: Field) -> Any:
        """A fixed field, or how state starts."""
        if field in self.values:
            return self.values[field]
        if not self.root:
            value = self.given[field] if field in self.given else self.patterns.work_out(self, field)
        elif field.is_state:
            value = self.pattern.value(field)
            if field.owns and not field.is_set and value is not None:
                value = self.member(field, value.mould)
        elif type(value := self.pattern.value(field)) in (tuple, Thing):
            value = self._adopted(field, value, ())
        return self.values.setdefault(field, value)

    def _adopted(self, field: Field, value: Any, position: tuple[int, ...]) -> Any:
        if type(value) is tuple and field.type.held_kind:
            return tuple(self._adopted(field, item, (*position, n)) for n, item in enumerate(value, 1))
        if type(value) is Thing and value.entry.kind.makes_things and not (field.is_ref and value.root):
            return self._owning(value, field, position)
        return value

    def members(self, field: Field) -> dict[Any, Any]:
        """By key, all that a state field starts with or has been given in any world."""
        if field not in self._members:
            start = self.pattern.value(field)
            start = start if field.is_set else () if start is None else (start,)
            self._members[field] = {key_of(field, item): self._own(field, item) for item in start}
        return self._members[field]

    def member(self, field: Field, key: Any) -> Any:
        members = self.members(field)
        if key not in members and not self.root:
            return key
        return members[key] if key in members else members.setdefault(key, self._own(field, key))

    def _own(self, field: Field, item: Any) -> Any:
        return self._owning(item, field, item.mould) if field.owns and self.root else item

    def initial(self, leaf: Leaf) -> Any:
        if type(leaf) is not tuple:
            return self.value(leaf)
        field, key = leaf
        if not isinstance(field, Field):
            return False
        start = self.pattern.value(field)
        return any(key_of(field, item) == key for item in start) if field.is_set else start.row(key)

    def title(self, lang: Language) -> str:
        return (self.root and not self.owner and self.root.name) or self.entry.title(lang)

    @property
    def is_character(self) -> bool:
        return bool(self.root and not self.owner and self.root.name)

    def __repr__(self) -> str:
        return f"<{self.label}>"

    @property
    def label(self) -> str:
        """How a rule would reach it: `target.conditions.stunned`."""
        if not self.root:
            return self.entry.id
        steps = [
            f".{field.id}"
            + ("".join(f"[{n}]" for n in key) if type(key) is tuple else _key_label(field, key))
            for field, key in self.path[1:]
        ]
        return self.root.label + "".join(steps)


def _key_label(field: Field, key: Thing) -> str:
    return f".{key.entry.id}" if field.is_set else ""


def in_play(thing: Thing) -> Thing:
    """A thing whose state may be written."""
    if not thing.root:
        raise messages.WRITES_PATTERN.error(name=thing.entry.id)
    return thing


def key_of(field: Field, item: Any) -> Any:
    return item.mould if field.owns else item


def entry_of(key: Any) -> Any:
    """A thing's entry. Any other key stands for itself."""
    return key.entry if type(key) is Thing else key


def things_in(value: Any) -> tuple[Thing, ...]:
    """The things in a field's value, be it one, none or a list."""
    if type(value) is not tuple:
        return (value,) if value else ()
    return value and tuple([thing for item in value for thing in things_in(item)])


def same(one: Any, other: Any) -> bool:
    """`==`: a thing equals the entry it was made from, and no other thing."""
    if type(one) is Thing and type(other) is Thing:
        if one is other or one.entry is not other.entry or (one.root and other.root):
            return one is other
        return bool(one.root or other.root or not one.given or not other.given or one.given == other.given)
    if type(one) is tuple and type(other) is tuple:
        return len(one) == len(other) and all(map(same, one, other))
    return bool(one == other)


def in_order(key: Any) -> Any:
    """Sorts what a list in state holds: things as they came into play, and entries as they were defined."""
    if type(key) is Thing:
        return (key.root.number if key.root else 0, key.entry.number)
    return key if isinstance(key, int | str) or hasattr(key, "denominator") else str(key)
